import { signal } from "@preact/signals";
import type { Hands } from "../net/frames";
import type { CameraFault, FromTracker, ToTracker } from "./messages";

const IDLE_CHECK_MS = 100;
const PREVIEW_FPS = 15;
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
  order(): { fps: number; hands: number; world: boolean } | null;
  /** `capturedMs` is by `performance.now`. */
  take(hands: Hands, width: number, height: number, capturedMs: number): void;
}

/** This device's camera. Pictures go to the tracker and the preview, and nowhere else. */
class Camera {
  readonly state = signal<"off" | "starting" | "on">("off");
  readonly fault = signal<CameraFault | null>(null);
  readonly progress = signal(0);
  readonly stream = signal<MediaStream | null>(null);
  readonly landmarks = signal<Float32Array>(new Float32Array());
  /** How many previews are showing. With none, and no order from the watcher, tracking rests. */
  previews = 0;
  watcher: Watcher | null = null;

  private running: AbortController | null = null;

  async start(): Promise<void> {
    this.stop();
    this.running = new AbortController();
    const { signal: stopped } = this.running;
    this.state.value = "starting";
    this.progress.value = 0;
    try {
      const video = await this.openVideo(stopped);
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

  private async openVideo(stopped: AbortSignal): Promise<HTMLVideoElement> {
    const stream = await navigator.mediaDevices.getUserMedia({
      video: { facingMode: "user", width: { ideal: 640 }, height: { ideal: 480 } },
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

  /** One picture is in the tracker at a time, so a slow device skips frames and never lags. */
  private track(video: HTMLVideoElement, stopped: AbortSignal): void {
    const worker = new Worker("assets/tracker.js");
    stopped.addEventListener("abort", () => worker.terminate());
    const order = () => this.watcher?.order();
    let capturedMs = 0;

    const capture = async () => {
      if (stopped.aborted) return;
      const wanted = order() || this.previews > 0;
      const picture = wanted && (await createImageBitmap(video).catch(() => null));
      if (!picture) return void setTimeout(capture, IDLE_CHECK_MS);
      capturedMs = performance.now();
      const { hands = null, world = false } = order() ?? {};
      worker.postMessage({ picture, hands, world } satisfies ToTracker, [picture]);
    };

    const onHands = (hands: Hands) => {
      this.landmarks.value = hands.landmarks;
      if (order()) this.watcher?.take(hands, video.videoWidth, video.videoHeight, capturedMs);
      setTimeout(capture, capturedMs + 1000 / (order()?.fps ?? PREVIEW_FPS) - performance.now());
    };

    worker.onerror = () => this.stop("download");
    worker.onmessage = ({ data }: MessageEvent<FromTracker>) => {
      if (stopped.aborted) return;
      if (data.type === "progress") this.progress.value = data.fraction;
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
