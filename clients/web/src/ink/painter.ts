import constants from "../constants.json";
import type { Drawing, Mark } from "./drawing";

export const COLOURS = Object.values(constants.palette);

/** How much of a mark's ink is left, from 1 down to 0. */
export type Strength = (mark: Mark) => number;

/**
 * Keeps a canvas in step with a drawing, and paints only what is new where it can. Confirmed ink is
 * also kept on a sheet out of sight, from which the area under provisional ink is restored.
 */
export class Painter {
  private readonly shown: CanvasRenderingContext2D;
  private readonly settled: CanvasRenderingContext2D;
  private readonly scale: number;
  /** The last mark that is on the settled sheet, and its place. */
  private done: { stroke: number; point: number; mark: Mark } | null = null;
  /** Those around which the two sheets differ. */
  private differing: Mark[] = [];

  constructor(canvas: HTMLCanvasElement) {
    const { width, height } = canvas;
    this.scale = width / constants.boardWidth;
    this.shown = this.penFor(canvas);
    this.settled = this.penFor(Object.assign(document.createElement("canvas"), { width, height }));
  }

  paint({ strokes }: Drawing, strength?: Strength): void {
    const { done } = this;
    const goesOn = done && !strength && strokes[done.stroke]?.[done.point] === done.mark;
    if (!goesOn) {
      this.done = null;
      this.settled.clearRect(0, 0, constants.boardWidth, constants.boardHeight);
    }
    let [stroke, point] = goesOn ? [done.stroke, done.point + 1] : [0, 0];
    const provisional: [Mark, Mark][] = [];
    for (; stroke < strokes.length; stroke++, point = 0) {
      for (const marks = strokes[stroke] as Mark[]; point < marks.length; point++) {
        const mark = marks[point] as Mark;
        const from = marks[point - 1] ?? mark;
        if (mark.provisional) {
          provisional.push([from, mark]);
        } else {
          segment(this.settled, from, mark, strength);
          this.done = { stroke, point, mark };
          if (goesOn) this.differing.push(from, mark);
        }
      }
    }
    if (goesOn) this.restoreAround(this.differing);
    else this.restore(0, 0, this.shown.canvas.width, this.shown.canvas.height);
    for (const [from, mark] of provisional) segment(this.shown, from, mark, strength);
    this.differing = provisional.flat();
  }

  /** Safari allows only so much memory for canvases, and is slow to collect one. */
  release(): void {
    this.settled.canvas.width = 0;
  }

  private penFor(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
    const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
    pen.setTransform(this.scale, 0, 0, this.scale, 0, 0);
    pen.lineCap = "round";
    return pen;
  }

  private restoreAround(marks: Mark[]): void {
    if (!marks.length) return;
    const span = (axis: "x" | "y") => {
      const least = marks.reduce((at, mark) => Math.min(at, mark[axis] - mark.width), Infinity);
      const most = marks.reduce((at, mark) => Math.max(at, mark[axis] + mark.width), 0);
      const start = Math.max(0, Math.floor(least * this.scale));
      return [start, Math.ceil(most * this.scale) - start] as const;
    };
    const [[left, width], [top, height]] = [span("x"), span("y")];
    this.restore(left, top, width, height);
  }

  /** In whole pixels of the canvas, so that no seam shows. */
  private restore(...box: [left: number, top: number, width: number, height: number]): void {
    const { shown } = this;
    shown.save();
    shown.resetTransform();
    shown.clearRect(...box);
    shown.drawImage(this.settled.canvas, ...box, ...box);
    shown.restore();
  }
}

function segment(pen: CanvasRenderingContext2D, from: Mark, to: Mark, strength?: Strength): void {
  const [colour, left] = [COLOURS[to.colour] as string, strength?.(to) ?? 1];
  if (left <= 0) return;
  pen.strokeStyle = left >= 1 ? colour : paler(colour, left);
  pen.lineWidth = to.width;
  pen.beginPath();
  pen.moveTo(from.x, from.y);
  pen.lineTo(to.x + 0.01, to.y); // A line of no length is not drawn, and a dot should be.
  pen.stroke();
}

/** Mixed with white, because see-through segments would darken where they meet. */
function paler(hex: string, strength: number): string {
  const channel = (at: number) =>
    255 - (255 - Number.parseInt(hex.slice(at, at + 2), 16)) * strength;
  return `rgb(${channel(1)} ${channel(3)} ${channel(5)})`;
}
