import constants from "../constants.json";
import type { Mark } from "./drawing";
import { between } from "./mapping";

const LONGEST_HOLD_MS = 30;
const REMEMBERED_MS = 2000;
const SHARE_ON_TIME = 0.9;

/**
 * Spaces marks out as they were made, although the network delivers them in bunches. One that
 * comes early waits until it is as late as the slower ones have been, but never for long.
 */
export class Playout {
  private waiting: { mark: Mark; dueMs: number }[] = [];
  private recent: { arrivedMs: number; lateMs: number }[] = [];

  get isEmpty(): boolean {
    return !this.waiting.length;
  }

  /** `nowMs` can be on any clock, since only differences in lateness matter. */
  add(marks: Mark[], nowMs: number): void {
    this.recent = this.recent.filter(({ arrivedMs }) => nowMs - arrivedMs < REMEMBERED_MS);
    this.recent.push({ arrivedMs: nowMs, lateMs: nowMs - (marks.at(-1) as Mark).atMs });
    const lateness = this.recent.map(({ lateMs }) => lateMs).sort((a, b) => a - b);
    const lateMs = lateness[Math.floor(lateness.length * SHARE_ON_TIME)] as number;
    for (const mark of marks) {
      this.waiting.push({ mark, dueMs: Math.min(mark.atMs + lateMs, nowMs + LONGEST_HOLD_MS) });
    }
  }

  takeDue(nowMs: number): Mark[] {
    const early = this.waiting.findIndex(({ dueMs }) => dueMs > nowMs);
    return this.waiting.splice(0, early < 0 ? Infinity : early).map(({ mark }) => mark);
  }

  /** Where the pen has got to on its way from `last` to a mark that is not yet due. */
  partWay(last: Mark | null, nowMs: number): Mark | null {
    const [next] = this.waiting;
    const { line, hover } = constants.ops;
    if (!last || (next?.mark.op !== line && next?.mark.op !== hover)) return null;
    const { mark, dueMs } = next;
    const left = (dueMs - nowMs) / (mark.atMs - last.atMs);
    if (left >= 1) return null;
    return { ...mark, ...between(mark, last, left), provisional: true };
  }
}
