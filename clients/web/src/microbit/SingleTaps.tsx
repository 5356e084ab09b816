import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";

const DOUBLE_TAP_MS = 500;
const FINGER_PX = 24;

/** Drops the second half of a double tap, which may land on a button that was not there before. */
export function SingleTaps({ children }: { children: ComponentChildren }) {
  const last = useRef<{ tap: MouseEvent; button: Element } | null>(null);
  const filter = (tap: MouseEvent) => {
    const button = (tap.target as Element).closest("button");
    const before = last.current;
    const soon = before && tap.timeStamp - before.tap.timeStamp < DOUBLE_TAP_MS;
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
