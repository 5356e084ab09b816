// Fetches the tracker's files from server/camera_download. The server times each answer to learn how
// busy the Wi-Fi is, so this has a thread to itself.
import { Assets } from "./assets";
import { buffersOf, type Files, type FromDownload, type Progress, type Seat } from "./messages";

type Told = { version: string; sizes: number[] } | { ahead: number };

const SILENCE_MS = 8000;
const RETRY_MS = 1000;
const GIVE_UP_MS = 60_000;

const post = (message: FromDownload) => self.postMessage(message, { transfer: buffersOf(message) });

class Download {
  private seat: Seat | null = null;
  private socket: WebSocket | null = null;
  private timer = 0;
  private heardMs = performance.now();
  /** Where MediaPipe and the first model end, and then the rest, if there is any. */
  private ends: number[] = [];
  private reported = "";
  private onBytes = () => {};

  constructor(private readonly assets: Assets) {}

  /** The server orders its line by seat, so a new one starts a new socket. */
  sitAt(seat: Seat | null): void {
    this.seat = seat;
    if (!this.isComplete) this.connect();
  }

  async run(): Promise<void> {
    await this.until(() => this.canStart);
    this.report({ step: "starting" });
    const files: Files = { type: "files", wasm: await this.part(0), model: await this.part(1) };
    if (this.isComplete && this.ends[2]) files.rest = await this.part(2);
    post(files);
    if (files.rest || !this.ends[2]) return;
    await this.until(() => this.isComplete);
    post({ type: "rest", rest: await this.part(2) });
  }

  private get canStart(): boolean {
    return this.assets.bytes >= (this.ends[1] ?? Infinity);
  }

  private get isComplete(): boolean {
    return this.assets.bytes >= (this.ends.at(-1) ?? Infinity);
  }

  private part(index: number): Promise<ArrayBuffer> {
    return this.assets.unpack(this.ends[index - 1] ?? 0, this.ends[index] ?? 0);
  }

  private async until(condition: () => boolean): Promise<void> {
    while (!condition()) await new Promise<void>((resolve) => (this.onBytes = resolve));
  }

  private connect(): void {
    this.hangUp();
    const url = new URL("../camera-download", location.href);
    const socket = new WebSocket(url.href.replace(/^http/, "ws"));
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      const { version, bytes } = this.assets;
      socket.send(JSON.stringify({ ...this.seat, version, bytes }));
    };
    socket.onmessage = ({ data }) => {
      socket.send("");
      this.heardMs = performance.now();
      this.after(SILENCE_MS, () => this.retry());
      if (typeof data === "string") this.hear(JSON.parse(data));
      else this.take(data);
      if (this.isComplete) this.hangUp();
      this.onBytes();
    };
    socket.onclose = () => this.retry();
    this.socket = socket;
    this.after(SILENCE_MS, () => this.retry());
  }

  private hear(told: Told): void {
    if ("ahead" in told) {
      this.report({ step: "waiting", ahead: told.ahead });
    } else if (this.canStart && told.version !== this.assets.version) {
      self.close(); // The server has other files now, whose rest would not fit what is in use.
    } else {
      this.assets.use(told.version);
      let end = 0;
      this.ends = told.sizes.map((size) => (end += size));
    }
  }

  private take(chunk: ArrayBuffer): void {
    this.assets.add(chunk);
    this.report({ step: "downloading" });
  }

  private retry(): void {
    this.hangUp();
    if (!this.canStart && performance.now() - this.heardMs > GIVE_UP_MS) {
      post({ type: "fault", fault: "download" });
    }
    this.report({ step: "reconnecting" });
    this.after(RETRY_MS * (0.5 + Math.random()), () => this.connect());
  }

  private hangUp(): void {
    clearTimeout(this.timer);
    if (!this.socket) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
  }

  private after(delayMs: number, action: () => void): void {
    clearTimeout(this.timer);
    this.timer = self.setTimeout(action, delayMs);
  }

  private report(progress: Omit<Progress, "percent">): void {
    if (this.canStart && progress.step !== "starting") return; // Nobody waits for the rest.
    const percent = Math.floor((100 * this.assets.bytes) / (this.ends[1] ?? Infinity));
    const report = JSON.stringify([progress, percent]);
    if (report !== this.reported) post({ type: "progress", progress: { ...progress, percent } });
    this.reported = report;
  }
}

const opening = Assets.open().then((assets) => new Download(assets));
self.onmessage = async ({ data }: MessageEvent<Seat | null>) => (await opening).sitAt(data);
opening
  .then((download) => download.run())
  .catch(async () => {
    await caches.delete("camera").catch(() => {}); // What was kept may be what is wrong.
    post({ type: "fault", fault: "download" });
  });
