import { computed, effect, signal } from "@preact/signals";
import constants from "../constants.json";
import { type Hands, VALUES_IN_A_HAND } from "../net/frames";
import type { CameraOrder, HandsChosen } from "../protocol";
import type {
  CameraFault,
  FromDownload,
  FromTracker,
  Progress,
  Rest,
  Seat,
  ToTracker,
} from "./messages";
import { buffersOf } from "./messages";
import { VideoFrames } from "./videoFrames";

export const PREVIEW_ORDER: CameraOrder = constants.previewOrder;
const NOT_BEGUN: Progress = { step: "starting", percent: 0 };
const WIDE = { width: { ideal: 1280 }, height: { ideal: 720 } };
const FAULTS: Record<string, CameraFault> = {
  NotAllowedError: "denied",
  SecurityError: "denied",
  NotReadableError: "busy",
  AbortError: "busy",
  NotFoundError: "missing",
};

/** Whoever the landmarks are for. */
export interface Watcher {
  /** What to track now, or null for nothing. */
  order(): CameraOrder | null;
  /** `capturedMs` is by `performance.now`. */
  take(hands: Hands, width: number, height: number, capturedMs: number): void;
}

/** This device's camera. Pictures go to the tracker and the preview, and nowhere else. */
class Camera {
  readonly state = signal<"off" | "starting" | "on">("off");
  readonly fault = signal<CameraFault | null>(null);
  readonly progress = signal(NOT_BEGUN);
  readonly seat = signal<Seat | null>(null);
  readonly stream = signal<MediaStream | null>(null);
  readonly landmarks = signal<Float32Array>(new Float32Array());
  /** By `performance.now`. Whatever the watcher is to get from before this, it has had. */
  readonly trackedUntilMs = signal(0);
  /** The server's last word on which hands count, while it is asking for any. */
  readonly cue = signal<HandsChosen | null>(null);
  /** The same, if it is about the hands that are in view. */
  readonly chosen = computed(() => {
    const cue = this.cue.value;
    return cue?.seen === this.landmarks.value.length / VALUES_IN_A_HAND ? cue : null;
  });
  readonly advice = computed(() =>
    this.landmarks.value.length ? (this.chosen.value?.lanes[0]?.advice ?? null) : "no_hand",
  );
  /** How many previews are showing. With none, and no order from the watcher, tracking rests. */
  previews = 0;
  watcher: Watcher | null = null;

  private running: AbortController | null = null;

  async start(deviceId?: string): Promise<void> {
    this.stop();
    this.running = new AbortController();
    const { signal: stopped } = this.running;
    this.state.value = "starting";
    this.progress.value = NOT_BEGUN;
    try {
      const video = await this.openVideo(stopped, deviceId);
      this.track(video, stopped);
    } catch (error) {
      if (!stopped.aborted) this.stop(FAULTS[(error as Error).name] ?? "unknown");
    }
  }

  stop(fault: CameraFault | null = null): void {
    this.running?.abort();
    this.running = this.stream.value = null;
    this.state.value = "off";
    this.fault.value = fault;
  }

  private async openVideo(stopped: AbortSignal, deviceId?: string): Promise<HTMLVideoElement> {
    const which = deviceId ? { deviceId: { exact: deviceId } } : { facingMode: "user" };
    const stream = await navigator.mediaDevices.getUserMedia({
      video: { ...which, width: { ideal: 640 }, height: { ideal: 480 } },
    });
    const release = () => {
      for (const track of stream.getTracks()) track.stop();
    };
    if (stopped.aborted) release(); // Stopped while the browser was still asking.
    stopped.throwIfAborted();
    stopped.addEventListener("abort", release);
    stream.getTracks()[0]?.addEventListener("ended", () => this.stop("unplugged"));
    this.stream.value = stream;

    const video = document.createElement("video");
    Object.assign(video, { muted: true, playsInline: true, srcObject: stream });
    await video.play();
    stopped.throwIfAborted();
    return video;
  }

  /** Gives the tracker its files. Returns how to give it any that come after it has started. */
  private download(tracker: Worker, stopped: AbortSignal): () => void {
    const worker = new Worker("assets/download.js");
    let late: Rest | null = null;
    stopped.addEventListener("abort", () => worker.terminate());
    stopped.addEventListener(
      "abort",
      effect(() => worker.postMessage(this.seat.value)),
    );
    worker.onerror = () => this.stop("download");
    worker.onmessage = ({ data }: MessageEvent<FromDownload>) => {
      if (stopped.aborted) return;
      if (data.type === "progress") this.progress.value = data.progress;
      if (data.type === "fault") this.stop(data.fault);
      if (data.type === "files") tracker.postMessage(data, buffersOf(data));
      if (data.type === "rest") late = data;
    };
    return () => {
      if (late) tracker.postMessage(late, buffersOf(late));
      late = null;
    };
  }

  /** One picture is in the tracker at a time, so a slow device skips frames and never lags. */
  private track(video: HTMLVideoElement, stopped: AbortSignal): void {
    const worker = new Worker("assets/tracker.js");
    stopped.addEventListener("abort", () => worker.terminate());
    const passLateFiles = this.download(worker, stopped);
    const frames = new VideoFrames(video, stopped);
    const asked = () => this.watcher?.order();
    let taken = { width: 0, height: 0, capturedMs: 0 };
    let isWide = false;

    const capture = async (): Promise<void> => {
      if (!asked()) passLateFiles(); // Loading them stops the tracker for a moment.
      const capturedMs = await frames.next(() => (asked() ?? PREVIEW_ORDER).fps);
      this.trackedUntilMs.value = capturedMs;
      const order = asked() ?? (this.previews > 0 && PREVIEW_ORDER);
      const picture = order && (await createImageBitmap(video).catch(() => null));
      if (!order || !picture) return void capture();
      if (order.lanes > 1 && !isWide) {
        isWide = true; // It stays so, since a camera goes dark for a moment at each change.
        this.stream
          .peek()
          ?.getVideoTracks()[0]
          ?.applyConstraints(WIDE)
          .catch(() => {});
      }
      taken = { width: picture.width, height: picture.height, capturedMs };
      const cue = this.cue.peek();
      worker.postMessage({ picture, capturedMs, order, cue } satisfies ToTracker, [picture]);
    };

    const onHands = (hands: Hands) => {
      this.landmarks.value = hands.landmarks;
      if (asked()) this.watcher?.take(hands, taken.width, taken.height, taken.capturedMs);
      capture();
    };

    worker.onerror = () => this.stop("download");
    worker.onmessage = ({ data }: MessageEvent<FromTracker>) => {
      if (stopped.aborted) return;
      if (data.type === "fault") this.stop(data.fault);
      if (data.type === "hands") onHands(data);
      if (data.type === "ready") {
        this.state.value = "on";
        capture();
      }
    };
  }
}

export const camera = new Camera();
