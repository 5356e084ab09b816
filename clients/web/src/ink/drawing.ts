import constants from "../constants.json";

const { ops } = constants;

export interface Mark {
  op: number;
  /** On the round's clock. */
  atMs: number;
  x: number;
  y: number;
  colour: number;
  width: number;
  /** Set on one that this page has drawn ahead of the server's. */
  provisional?: true;
}

export function isInk({ op }: Mark): boolean {
  return op === ops.start || op === ops.line;
}

/** A mark that has no place, such as an undo. */
export function plainMark(op: number, atMs: number): Mark {
  return { op, atMs, x: 0, y: 0, colour: 0, width: 0 };
}

/** What a run of marks adds up to. */
export class Drawing {
  strokes: Mark[][] = [];
  cursor: Mark | null = null;

  apply(mark: Mark): void {
    if (mark.op === ops.start) this.strokes.push([mark]);
    if (mark.op === ops.line) this.strokes.at(-1)?.push(mark);
    if (mark.op === ops.undo) this.strokes.pop();
    if (mark.op === ops.clear) this.strokes = [];
    this.cursor = mark.op <= ops.hover ? mark : null;
  }

  /** One that can be drawn on while this stays as it is. Only the last stroke can still grow. */
  copy(): Drawing {
    const last = this.strokes.length - 1;
    const strokes = this.strokes.map((stroke, index) => (index === last ? [...stroke] : stroke));
    return Object.assign(new Drawing(), { strokes, cursor: this.cursor });
  }
}
