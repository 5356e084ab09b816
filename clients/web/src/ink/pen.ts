import constants from "../constants.json";
import { pointerFrame } from "../net/frames";
import { room } from "../net/roomConnection";
import type { PenMapping } from "../protocol";
import { nib } from "./brush";
import { type Drawing, isInk, type Mark, plainMark } from "./drawing";
import { anchorOf, onBoard, type Place, project, type Steadied, steadied } from "./mapping";
import type { Ink } from "./strokes";

const { ops } = constants;
const STROKE_NUMBERS = 255;
/** Only the server knows when a pinch opens, so in a stall a hand's stroke soon stops growing. */
const LONGEST_GUESS_MS = 500;

/** Something that the artist has done, and that the server has yet to answer. */
interface Unanswered {
  atMs: number;
  /** What it will probably come to, when it follows `last`. */
  mark(last: Mark | null): Mark;
  /** A camera frame that was left out of the stream, and is shown only until the next. */
  unsent?: boolean;
}

/**
 * Sends what this page's artist does, and draws it at once. The server's marks have the times of
 * the inputs that they answer, so each takes the place of all provisional ink up to its own time.
 */
class Pen {
  mapping: PenMapping | null = null;
  /** Whether a press leaves ink now, or only moves the cursor. */
  inking = false;

  private ink: Ink | null = null;
  private repaint = () => {};
  private unanswered: Unanswered[] = [];
  private stampedMs = 0;
  private isPressed = false;
  /** It starts anywhere, so that a reload does not go on with the last page's stroke. */
  private stroke = Math.floor(Math.random() * STROKE_NUMBERS);
  private hand: Steadied | null = null;

  /** Draws on this ink until `signal` says to stop. */
  attach(ink: Ink, repaint: () => void, signal: AbortSignal): void {
    [this.ink, this.repaint] = [ink, repaint];
    [this.unanswered, this.stampedMs, this.hand] = [[], 0, null];
    const settle = () => {
      // A mark's time has 32 bits, and the lobby's clock can outrun them.
      this.unanswered = this.unanswered.filter(({ atMs }) => ((atMs - ink.answeredMs) | 0) > 0);
    };
    ink.addEventListener("change", settle, { signal });
    signal.addEventListener("abort", () => (this.ink = null));
  }

  /** The server's ink, and on it all that is still on its way. */
  ahead(ink: Ink): Drawing {
    ink.showAll();
    const drawing = ink.confirmed.copy();
    for (const { mark } of this.unanswered) {
      drawing.apply({ ...mark(drawing.cursor), provisional: true });
    }
    return drawing;
  }

  /** `at` is in fractions of the canvas. */
  point(at: Place, isHeld: boolean): void {
    const pressed = isHeld && !isPaused();
    const continues = pressed && this.isPressed;
    if (pressed && !continues) this.stroke = (this.stroke % STROKE_NUMBERS) + 1;
    this.isPressed = pressed;
    const atMs = this.stamp();
    room.stream(pointerFrame(at, pressed ? this.stroke : 0, room.roundId(), atMs));
    if (!this.mapping) return;

    const mark = { ...onBoard(project(at, this.mapping.pointer)), ...nib(), atMs };
    const inks = pressed && this.inking;
    const joins = (last: Mark | null) =>
      continues && last && isInk(last) && last.colour === mark.colour && last.width === mark.width;
    this.expect({
      atMs,
      mark: (last) => ({ ...mark, op: inks ? (joins(last) ? ops.line : ops.start) : ops.hover }),
    });
  }

  remove(type: "undo" | "clear"): void {
    const atMs = this.stamp();
    room.use({ type, at_ms: atMs });
    this.expect({ atMs, mark: () => plainMark(ops[type], atMs) });
  }

  /** Moves the cursor, and extends the stroke that the server last said the hand was making. */
  followHand(landmarks: Float32Array | null, capturedMs: number, wasSent: boolean): void {
    const { ink, mapping } = this;
    if (!landmarks) this.hand = null;
    if (!ink || !landmarks || !mapping?.camera || isPaused()) return;
    const target = project(anchorOf(landmarks, mapping.anchors), mapping.camera);
    const continues = this.hand && capturedMs - this.hand.atMs <= LONGEST_GUESS_MS;
    const hand = steadied(continues ? this.hand : null, target, capturedMs, mapping.smoothing);
    if (wasSent) this.hand = hand;
    if (this.isPressed) return;

    const atMs = Math.floor(capturedMs) - (room.view.peek()?.scene.round?.origin_ms ?? 0);
    const mark = { ...onBoard(hand.position), atMs };
    const isNear = () => ((atMs - ink.answeredMs) | 0) <= LONGEST_GUESS_MS;
    this.unanswered = this.unanswered.filter(({ unsent }) => !unsent);
    this.expect({
      atMs,
      unsent: !wasSent,
      mark: (last) =>
        continues && last && isInk(last) && isNear()
          ? { ...last, ...mark, op: ops.line }
          : { ...nib(), ...mark, op: ops.hover },
    });
  }

  private expect(input: Unanswered): void {
    if (!this.ink) return;
    this.unanswered.push(input);
    this.repaint();
  }

  /** No two are alike, so that an answer is to one input. */
  private stamp(): number {
    this.stampedMs = Math.max(Math.floor(room.roundMs()), this.stampedMs + 1);
    return this.stampedMs;
  }
}

function isPaused(): boolean {
  return !!room.view.peek()?.scene.pause;
}

export const pen = new Pen();
