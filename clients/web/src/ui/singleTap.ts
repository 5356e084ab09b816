import { useRef } from "preact/hooks";

const DOUBLE_TAP_MS = 400;

/** Gives a function that acts on a tap, unless it is the second of a double tap on that target. */
export function useSingleTap(): (target: unknown, act: () => void) => void {
  const last = useRef({ target: undefined as unknown, atMs: -DOUBLE_TAP_MS });
  return (target, act) => {
    const atMs = performance.now();
    if (target === last.current.target && atMs - last.current.atMs < DOUBLE_TAP_MS) return;
    last.current = { target, atMs };
    act();
  };
}
