import constants from "../constants.json";
import type { CameraOrder } from "../protocol";

const EVERY_FRAME = { gap_ms: 0, gather: false };

interface Frame {
  /** On the server's clock. */
  capturedMs: number;
  landmarks: Float32Array;
  aspect: number;
  encoded: ArrayBuffer;
}

/** Sends only the camera frames that the server wants, and together where they can wait. */
export class Sieve {
  private originMs = 0;
  private seenMs = -Infinity;
  private wanted: Frame | null = null;
  private held: Frame[] = [];

  /** The message to send now, if there is one. `originMs` is the round's. */
  sift(frame: Frame, order: CameraOrder, originMs: number): Uint8Array<ArrayBuffer> | null {
    // Frames from before a pause would be filed wrongly.
    if (originMs !== this.originMs) [this.originMs, this.wanted, this.held] = [originMs, null, []];
    const [nowMs, last, { spans, stir }] = [frame.capturedMs, this.wanted, order];
    const isBrisk = within(nowMs - this.seenMs, constants.slowCameraMs);
    this.seenMs = nowMs;
    const span = spans.length
      ? spans.findLast((each) => each.from_ms <= nowMs - originMs)
      : EVERY_FRAME;
    if (!span) return null;
    if (last && within(nowMs - last.capturedMs, span.gap_ms) && isStill(last, frame, stir)) {
      return null;
    }
    this.wanted = frame;
    this.held.push(frame);
    if (span.gather && isBrisk && this.held.length < constants.mostGathered) return null;
    const held = this.held.splice(0);
    return Uint8Array.from(held.flatMap((each) => [...new Uint8Array(each.encoded)]));
  }
}

function isStill(last: Frame, { landmarks, aspect }: Frame, stir: number | null): boolean {
  if (stir === null) return true;
  if (landmarks.length !== last.landmarks.length) return false;
  const widths = [1, 1 / aspect, 0]; // Of x, y and z. Depth is a rough guess.
  const steps = landmarks.map(
    (value, at) => (value - (last.landmarks[at] ?? 0)) * (widths[at % 3] ?? 0),
  );
  return Math.hypot(...steps) ** 2 <= (landmarks.length / 3) * stir ** 2;
}

/** Not if the clock has been set back, which must not silence a camera. */
function within(elapsedMs: number, mostMs: number): boolean {
  return elapsedMs >= 0 && elapsedMs < mostMs;
}
