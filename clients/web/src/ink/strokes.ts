import constants from "../constants.json";

const MARK_BYTES = 11;
const { ops, stepsInAPixel } = constants;

export interface Point {
  x: number;
  y: number;
  atMs: number;
}

export interface Nib {
  colour: number;
  width: number;
}

export interface Stroke extends Nib {
  points: Point[];
}

/** A drawing as the server has described it. It outlives any canvas that shows it. */
export class Ink extends EventTarget {
  strokes: Stroke[] = [];
  cursor: (Point & Nib & { down: boolean }) | null = null;
  /** Goes up whenever ink is taken away, which a canvas can follow only by starting again. */
  erasures = 0;

  apply(op: number, point: Point, nib: Nib): void {
    if (op === ops.start) this.strokes.push({ ...nib, points: [point] });
    if (op === ops.line) this.strokes.at(-1)?.points.push(point);
    if (op === ops.undo) this.strokes.pop();
    if (op === ops.clear) this.strokes = [];
    if (op === ops.undo || op === ops.clear) this.erasures++;
    this.cursor = op <= ops.hover ? { ...point, ...nib, down: op !== ops.hover } : null;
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
  const ink = inkOf(data.getUint8(0));
  for (let at = 1; at < data.byteLength; at += MARK_BYTES) {
    const nib = { colour: data.getUint8(at + 1), width: data.getUint8(at + 2) };
    const point = {
      x: data.getUint16(at + 3, true) / stepsInAPixel,
      y: data.getUint16(at + 5, true) / stepsInAPixel,
      atMs: data.getUint32(at + 7, true),
    };
    ink.apply(data.getUint8(at), point, nib);
  }
  ink.dispatchEvent(new Event("change"));
}
