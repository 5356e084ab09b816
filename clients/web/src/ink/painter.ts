import constants from "../constants.json";
import type { Ink, Point } from "./strokes";

export const COLOURS = Object.values(constants.palette);

/** Keeps a canvas in step with its ink, drawing only what is new where it can. */
export class Painter {
  private erasures = -1;
  private stroke = 0;
  private point = 0;

  constructor(
    private readonly pen: CanvasRenderingContext2D,
    private readonly ink: Ink,
  ) {
    const scale = pen.canvas.width / constants.boardWidth;
    pen.setTransform(scale, 0, 0, scale, 0, 0);
    pen.lineCap = "round";
  }

  /** `strength` says how much of a point's ink is left, from 1 down to 0. */
  paint(strength?: (point: Point) => number): void {
    const { pen, ink } = this;
    if (strength || this.erasures !== ink.erasures) {
      pen.clearRect(0, 0, constants.boardWidth, constants.boardHeight);
      [this.erasures, this.stroke, this.point] = [ink.erasures, 0, 0];
    }
    for (const [index, { colour, width, points }] of ink.strokes.entries()) {
      if (index < this.stroke) continue;
      pen.lineWidth = width;
      for (let at = index === this.stroke ? this.point : 0; at < points.length; at++) {
        const to = points[at] as Point;
        this.segment(points[at - 1] ?? to, to, COLOURS[colour] as string, strength?.(to) ?? 1);
      }
      [this.stroke, this.point] = [index, points.length];
    }
  }

  private segment(from: Point, to: Point, colour: string, strength: number): void {
    if (strength <= 0) return;
    const { pen } = this;
    pen.strokeStyle = strength >= 1 ? colour : paler(colour, strength);
    pen.beginPath();
    pen.moveTo(from.x, from.y);
    pen.lineTo(to.x + 0.01, to.y); // A line of no length is not drawn, and a dot should be.
    pen.stroke();
  }
}

/** Mixed with white, because see-through segments would darken where they meet. */
function paler(hex: string, strength: number): string {
  const channel = (at: number) =>
    255 - (255 - Number.parseInt(hex.slice(at, at + 2), 16)) * strength;
  return `rgb(${channel(1)} ${channel(3)} ${channel(5)})`;
}
