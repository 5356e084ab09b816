import constants from "../constants.json";
import { clamp } from "../net/frames";
import { pen } from "./pen";

const LEAST_GAP_MS = 12;
const KEY_STEP_PX = 16;
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Streams the mouse, a finger or the arrow keys on a canvas, until `signal` says to stop. */
export function streamPointer(canvas: HTMLElement, signal: AbortSignal): void {
  let [x, y] = [0.5, 0.5];
  let heldBy: number | "keyboard" | null = null;
  let sentMs = 0;

  const send = () => {
    sentMs = performance.now();
    pen.point({ x, y }, heldBy !== null);
  };
  const follow = (event: PointerEvent) => {
    const box = canvas.getBoundingClientRect();
    [x, y] = [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
    send();
  };
  const lift = () => {
    if (heldBy === null) return;
    heldBy = null;
    send();
  };
  const on = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    listener: (event: HTMLElementEventMap[Type]) => void,
  ) => canvas.addEventListener(type, listener, { signal });

  on("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    lift();
    canvas.setPointerCapture(event.pointerId);
    heldBy = event.pointerId;
    follow(event);
  });
  on("pointermove", (event) => {
    if (event.pointerId === heldBy && performance.now() - sentMs >= LEAST_GAP_MS) follow(event);
  });
  on("pointerup", (event) => {
    if (event.pointerId !== heldBy) return;
    follow(event);
    lift();
  });
  on("pointercancel", lift);
  on("blur", lift);
  signal.addEventListener("abort", lift);
  on("keydown", (event) => {
    const step = ARROWS[event.key];
    if (step) {
      x = clamp(x + (step[0] * KEY_STEP_PX) / constants.boardWidth, 0, 1);
      y = clamp(y + (step[1] * KEY_STEP_PX) / constants.boardHeight, 0, 1);
    } else if (event.key === " ") {
      if (!event.repeat) heldBy = heldBy === null ? "keyboard" : null;
    } else {
      return;
    }
    event.preventDefault();
    send();
  });
}
