import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";

const DOUBLE_TAP_MS = 400;
const SLOW_DOUBLE_TAP_MS = 500;
const FINGER_PX = 24;

/** Gives a function that acts on a tap, unless it is the second of a double tap on that target. */
export function useSingleTap(withinMs = DOUBLE_TAP_MS): (target: unknown, act: () => void) => void {
  const last = useRef({ target: undefined as unknown, atMs: -withinMs });
  return (target, act) => {
    const atMs = performance.now();
    if (target === last.current.target && atMs - last.current.atMs < withinMs) return;
    last.current = { target, atMs };
    act();
  };
}

/** Drops the second half of a double tap, which may land on a button that was not there before. */
export function SingleTaps({ children }: { children: ComponentChildren }) {
  const last = useRef<{ tap: MouseEvent; button: Element } | null>(null);
  const filter = (tap: MouseEvent) => {
    const button = (tap.target as Element).closest("button");
    const before = last.current;
    const soon = before && tap.timeStamp - before.tap.timeStamp < SLOW_DOUBLE_TAP_MS;
    if (soon && (button === before.button || inSamePlace(tap, before.tap))) {
      tap.preventDefault(); // On the way down, this keeps the focus where it is.
      tap.stopPropagation();
    } else if (button && tap.type === "click") last.current = { tap, button };
  };
  return (
    <div class="single-taps" onMouseDownCapture={filter} onClickCapture={filter}>
      {children}
    </div>
  );
}

/** A click made with a key has no `detail`, and no place. */
function inSamePlace(a: MouseEvent, b: MouseEvent): boolean {
  return a.detail > 0 && b.detail > 0 && Math.hypot(a.x - b.x, a.y - b.y) < FINGER_PX;
}

/** A button rearranges what is round it, so the second of a double would land on something else. */
export function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail < 2 || !(event.target as Element).closest(".button")) return;
  event.stopPropagation();
  event.preventDefault();
}
