import constants from "../constants.json";

const { tracking } = constants;
const [WRIST, MIDDLE_KNUCKLE] = [0, 9];

export interface Point {
  x: number;
  y: number;
  z: number;
}

/** A part of a picture, which may be turned. */
export class Crop {
  private constructor(
    /** From the crop's pixels to the picture's. */
    readonly way: DOMMatrix,
    readonly width: number,
    readonly height: number,
  ) {}

  static ofBox([x = 0, y = 0, w = 1, h = 1]: number[], { width, height }: ImageBitmap): Crop {
    const step = Math.max(1, Math.max(w * width, h * height) / tracking.search_px);
    const side = (pixels: number) => Math.max(1, Math.round(pixels / step));
    const way = new DOMMatrix().translate(x * width, y * height).scale(step);
    return new Crop(way, side(w * width), side(h * height));
  }

  /** The hand is upright in it, and framed as MediaPipe frames one. */
  static around(hand: Point[]): Crop {
    const [wrist, knuckle] = palmEnds(hand);
    const turn = new DOMMatrix().rotateFromVector(wrist.y - knuckle.y, knuckle.x - wrist.x);
    const back = turn.inverse();
    const upright = tracking.framing_landmarks.map((index) => back.transformPoint(hand[index]));
    const [xs, ys] = [upright.map(({ x }) => x), upright.map(({ y }) => y)];
    const [left, right] = [Math.min(...xs), Math.max(...xs)];
    const [top, bottom] = [Math.min(...ys), Math.max(...ys)];
    const side = tracking.crop_spans * Math.max(right - left, bottom - top, 1);
    const way = turn
      .translate((left + right - side) / 2, (top + bottom - side) / 2)
      .scale(side / tracking.crop_px);
    return new Crop(way, tracking.crop_px, tracking.crop_px);
  }

  /** From fractions of the crop to the picture's pixels. */
  inPicture({ x, y, z }: Point): Point {
    const at = this.way.transformPoint({ x: x * this.width, y: y * this.height });
    return { x: at.x, y: at.y, z: z * this.width * this.step };
  }

  turnedBack({ x, y, z }: Point): Point {
    const at = this.way.transformPoint({ x, y, w: 0 });
    return { x: at.x / this.step, y: at.y / this.step, z };
  }

  private get step(): number {
    return Math.hypot(this.way.a, this.way.b);
  }
}

/** Its centre in the picture, and its length. */
export function palmOf(hand: Point[]): { x: number; y: number; size: number } {
  const [wrist, knuckle] = palmEnds(hand);
  const size = Math.hypot(knuckle.x - wrist.x, knuckle.y - wrist.y, knuckle.z - wrist.z);
  return { x: (wrist.x + knuckle.x) / 2, y: (wrist.y + knuckle.y) / 2, size };
}

function palmEnds(hand: Point[]): [Point, Point] {
  return [hand[WRIST] as Point, hand[MIDDLE_KNUCKLE] as Point];
}
