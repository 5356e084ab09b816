const USUAL_FRAME_MS = 1000 / 30;
/** Without this, jitter would halve the rate of a camera that runs at just the rate wanted. */
const SLACK_MS = USUAL_FRAME_MS / 2;
/** A hidden page, or an older browser, announces no frames. */
const UNANNOUNCED_MS = 100;

/** Says when a video has a frame that has not been taken. Times are by `performance.now`. */
export class VideoFrames {
  private newestMs = -Infinity;
  private takenMs = -Infinity;
  private wake = () => {};

  constructor(video: HTMLVideoElement, stopped: AbortSignal) {
    const announces = "requestVideoFrameCallback" in video;
    let timer = 0;
    const arrive = () => {
      this.newestMs = performance.now();
      this.wake();
      clearTimeout(timer);
      if (!stopped.aborted)
        timer = window.setTimeout(arrive, announces ? UNANNOUNCED_MS : USUAL_FRAME_MS);
    };
    const onFrame = () => {
      arrive();
      if (announces && !stopped.aborted) video.requestVideoFrameCallback(onFrame);
    };
    onFrame();
  }

  /** The time of the newest frame, as soon as there is one that is due at this rate. */
  async next(fps: () => number): Promise<number> {
    while (this.newestMs <= this.takenMs + Math.max(0, 1000 / fps() - SLACK_MS)) {
      await new Promise<void>((wake) => (this.wake = wake));
    }
    this.takenMs = this.newestMs;
    return this.takenMs;
  }
}
