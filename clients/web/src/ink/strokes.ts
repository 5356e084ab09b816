import constants from "../constants.json";
import { Drawing, type Mark } from "./drawing";
import { Playout } from "./playout";

const MARK_BYTES = 11;
const { ops, stepsInAPixel } = constants;

/** A drawing as the server has described it. It outlives any canvas that shows it. */
export class Ink extends EventTarget {
  readonly confirmed = new Drawing();
  /** The server has answered all that the artist did up to this time. */
  answeredMs = 0;
  /** The marks that arrived last, unless they were a snapshot. */
  news: Mark[] = [];
  private readonly playout = new Playout();

  /** Whether there are marks that have arrived and are not yet shown. */
  get isMoving(): boolean {
    return !this.playout.isEmpty;
  }

  receive(marks: Mark[]): void {
    const [first, last] = [marks[0] as Mark, marks.at(-1) as Mark];
    this.answeredMs = Math.max(first.atMs, last.atMs); // A snapshot has it on its opening clear.
    const startsAfresh = first.op === ops.clear;
    this.news = startsAfresh ? [] : marks;
    if (startsAfresh) {
      this.showAll();
      for (const mark of marks) this.confirmed.apply(mark);
      if (last.atMs < this.answeredMs) this.confirmed.cursor = null;
    } else {
      this.showDue(performance.now()); // A hidden page paints nothing, and they would pile up.
      this.playout.add(marks, performance.now());
    }
    this.dispatchEvent(new Event("change"));
  }

  showAll(): void {
    this.showDue(Infinity);
  }

  /** The drawing as someone who is watching should see it now. */
  smoothed(): Drawing {
    const nowMs = performance.now();
    this.showDue(nowMs);
    const tip = this.playout.partWay(this.confirmed.cursor, nowMs);
    if (!tip) return this.confirmed;
    const drawing = this.confirmed.copy();
    drawing.apply(tip);
    return drawing;
  }

  private showDue(nowMs: number): void {
    for (const mark of this.playout.takeDue(nowMs)) this.confirmed.apply(mark);
  }
}

const inks = new Map<number, Ink>();

export function inkOf(canvas: number): Ink {
  const ink = inks.get(canvas) ?? new Ink();
  inks.set(canvas, ink);
  return ink;
}

export function receiveInk(message: ArrayBuffer): void {
  const data = new DataView(message);
  const marks: Mark[] = [];
  for (let at = 1; at < data.byteLength; at += MARK_BYTES) {
    marks.push({
      op: data.getUint8(at),
      colour: data.getUint8(at + 1),
      width: data.getUint8(at + 2),
      x: data.getUint16(at + 3, true) / stepsInAPixel,
      y: data.getUint16(at + 5, true) / stepsInAPixel,
      atMs: data.getUint32(at + 7, true),
    });
  }
  inkOf(data.getUint8(0)).receive(marks);
}
