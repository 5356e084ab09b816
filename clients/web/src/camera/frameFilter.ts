import type { CameraOrder } from "../protocol";

interface Frame {
  /** On the server's clock. */
  capturedMs: number;
  landmarks: Float32Array;
  aspect: number;
}

/** Picks out the camera frames that the server wants. */
export class FrameFilter {
  private originMs = 0;
  private last: Frame | null = null;

  /** Whether to send this frame. `originMs` is the round's. */
  passes(frame: Frame, { spans, stir }: CameraOrder, originMs: number): boolean {
    const last = originMs === this.originMs ? this.last : null;
    const span = spans.findLast((each) => each.from_ms <= frame.capturedMs - originMs);
    if (spans.length && !span) return false;
    if (last) {
      // A clock that has been set back must not silence a camera.
      const sinceMs = frame.capturedMs - last.capturedMs;
      if (sinceMs >= 0 && sinceMs < (span?.gap_ms ?? 0) && isStill(last, frame, stir)) return false;
    }
    [this.originMs, this.last] = [originMs, frame];
    return true;
  }
}

function isStill(last: Frame, { landmarks, aspect }: Frame, mostWidths: number | null): boolean {
  if (mostWidths === null) return true;
  if (landmarks.length !== last.landmarks.length) return false;
  const widths = [1, 1 / aspect, 0]; // Of x, y and z. Depth is a rough guess.
  const steps = landmarks.map(
    (value, at) => (value - (last.landmarks[at] ?? 0)) * (widths[at % 3] ?? 0),
  );
  return Math.hypot(...steps) ** 2 <= (landmarks.length / 3) * mostWidths ** 2;
}
