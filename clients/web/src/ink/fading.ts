import { room } from "../net/roomConnection";
import type { Mark } from "./drawing";
import type { Strength } from "./painter";
import type { Ink } from "./strokes";

/** Ink that lasts for `lifeMs` from when it was made, and pales through the second half of that. */
export function fading(lifeMs: number, bornMs = (mark: Mark) => mark.atMs): Strength {
  return (mark) => 2 * (1 - (room.roundMs() - bornMs(mark)) / lifeMs);
}

/** The same from when it arrived, or what a stall held up would be gone before anyone saw it. */
export function fadingFromArrival(lifeMs: number, ink: Ink, signal: AbortSignal): Strength {
  const arrivalsMs = new WeakMap<Mark, number>();
  const note = () => {
    for (const mark of ink.news) arrivalsMs.set(mark, room.roundMs());
  };
  ink.addEventListener("change", note, { signal });
  return fading(lifeMs, (mark) => arrivalsMs.get(mark) ?? mark.atMs);
}
