import constants from "../constants.json";
import type { CameraOrder } from "../protocol";

const EVERY_FRAME = { gap_ms: 0, gather_ms: 0 };

interface Frame {
  /** On the round's clock. */
  atMs: number;
  landmarks: Float32Array;
  aspect: number;
  encoded: ArrayBuffer;
}

/** Sends only the camera frames that the server wants, and together where they can wait. */
export class Sieve {
  private wanted: Frame | null = null;
  private held: Frame[] = [];
  private seenMs = -Infinity;

  /** The message to send now, if there is one. */
  sift(frame: Frame, { spans, stir }: CameraOrder): Uint8Array<ArrayBuffer> | null {
    const isBrisk = within(frame.atMs - this.seenMs, constants.slowCameraMs);
    this.seenMs = frame.atMs;
    const span = spans.length ? spans.findLast((each) => each.from_ms <= frame.atMs) : EVERY_FRAME;
    if (!span) {
      [this.wanted, this.held] = [null, []]; // Left over from the last round.
      return null;
    }
    const last = this.wanted;
    if (last && within(frame.atMs - last.atMs, span.gap_ms) && isStill(last, frame, stir)) {
      return null;
    }
    this.wanted = frame;
    const oldest = this.held[0] ?? frame;
    this.held.push(frame);
    if (isBrisk && within(frame.atMs - oldest.atMs, span.gather_ms)) return null;
    return Uint8Array.from(
      this.held.splice(0).flatMap((each) => [...new Uint8Array(each.encoded)]),
    );
  }
}

function isStill(last: Frame, { landmarks, aspect }: Frame, stir: number | null): boolean {
  if (stir === null) return true;
  const widths = [1, 1 / aspect, 0]; // Of x, y and z. Depth is a rough guess.
  const isNear = (value: number, at: number) =>
    Math.abs(value - (last.landmarks[at] ?? 0)) * (widths[at % 3] ?? 0) <= stir;
  return landmarks.length === last.landmarks.length && landmarks.every(isNear);
}

/** Not if the clock has been set back, which must not silence a camera. */
function within(elapsedMs: number, mostMs: number): boolean {
  return elapsedMs >= 0 && elapsedMs < mostMs;
}
