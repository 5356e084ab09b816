import { signal } from "@preact/signals";
import constants from "../constants.json";

const STALLED_AFTER_MS = constants.pulseEveryMs + 300;
const SECOND_LOOK_MS = 50; // A page that was busy may have messages that it has yet to read.
const GIVE_UP_AFTER_MS = 4000; // By now a new connection is quicker than TCP's next try.
const GIVE_UP_OPENING_AFTER_MS = 12_000;
const QUICK_RETRIES = 8;

interface Listener {
  onOpen(): void;
  onMessage(data: string | ArrayBuffer): void;
  onLost(): void;
}

/** A socket that comes back by itself. Wi-Fi that has gone closes nothing, so it heeds silence. */
export class Link {
  /** Whether the server, which is never silent for long, has stopped being heard. */
  readonly stalled = signal(false);
  private url = "";
  private socket: WebSocket | null = null;
  private timer = 0;
  private failures = 0;
  private isSettled = false;

  constructor(private readonly listener: Listener) {
    window.addEventListener("offline", () => this.socket && this.retry());
  }

  get backlogBytes(): number {
    return this.socket?.bufferedAmount ?? 0;
  }

  connect(url = this.url): void {
    this.hangUp();
    this.url = url;
    const socket = new WebSocket(url);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.listener.onOpen();
    socket.onmessage = ({ data }) => {
      if (this.isSettled) this.expectMore();
      this.listener.onMessage(data);
    };
    socket.onclose = () => this.retry();
    this.socket = socket;
    this.after(GIVE_UP_OPENING_AFTER_MS, () => this.retry());
  }

  /** The room has let this socket in, and will send it a pulse from now on. */
  settle(): void {
    [this.isSettled, this.failures] = [true, 0];
    this.expectMore();
  }

  write(message: object): void {
    if (this.socket?.readyState !== WebSocket.OPEN) return;
    const isFrame = message instanceof ArrayBuffer || ArrayBuffer.isView(message);
    this.socket.send(isFrame ? (message as BufferSource) : JSON.stringify(message));
  }

  hangUp(): void {
    window.clearTimeout(this.timer);
    this.isSettled = false;
    if (this.socket) {
      this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
      this.socket.close();
      this.socket = null;
    }
  }

  private expectMore(): void {
    this.stalled.value = false;
    this.after(STALLED_AFTER_MS, () => this.after(SECOND_LOOK_MS, () => this.stall()));
  }

  private stall(): void {
    this.stalled.value = true;
    this.after(GIVE_UP_AFTER_MS - STALLED_AFTER_MS, () => this.retry());
  }

  private retry(): void {
    this.hangUp();
    this.listener.onLost();
    // Spread out, so that a whole class does not come back in the same instant.
    const waitMs = this.failures < QUICK_RETRIES ? Math.min(250 * 2 ** this.failures, 750) : 4000;
    this.failures++;
    this.after(waitMs * (0.5 + Math.random()), () => this.connect());
  }

  private after(ms: number, then: () => void): void {
    window.clearTimeout(this.timer);
    this.timer = window.setTimeout(then, ms);
  }
}
