import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import constants from "../constants.json";
import { room } from "../net/roomConnection";
import { t } from "../text";
import { COLOURS, Painter } from "./painter";
import { streamPointer } from "./pointer";
import { type Ink, inkOf, type Point } from "./strokes";

const { boardWidth, boardHeight } = constants;
// The canvas never changes size, so rotating or zooming a phone cannot clear it.
const SHARPNESS = 1.5;
const FADE_EVERY_MS = 100;

interface Props {
  number: number;
  drawable?: boolean;
  inkLifeMs?: number | null;
  /** Shown between the ink and the cursor. */
  tools?: ComponentChildren;
  /** Shown over them all. */
  children?: ComponentChildren;
}

export function Canvas({ number, drawable = false, inkLifeMs = null, tools, children }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const cursor = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const pen = canvas.current?.getContext("2d");
    if (!pen) return;
    const ink = inkOf(number);
    const painter = new Painter(pen, ink);
    const strength = inkLifeMs
      ? (point: Point) => 2 * (1 - (room.roundMs() - point.atMs) / inkLifeMs)
      : undefined;
    let frame = 0;
    const repaint = () => {
      frame ||= requestAnimationFrame(() => {
        frame = 0;
        painter.paint(strength);
        if (cursor.current) placeCursor(cursor.current, ink.cursor);
      });
    };
    const fading = inkLifeMs ? window.setInterval(repaint, FADE_EVERY_MS) : 0;
    ink.addEventListener("change", repaint);
    repaint();
    return () => {
      ink.removeEventListener("change", repaint);
      window.clearInterval(fading);
      cancelAnimationFrame(frame);
    };
  }, [number, inkLifeMs]);

  useEffect(() => {
    const drawing = new AbortController();
    if (drawable && canvas.current) streamPointer(canvas.current, drawing.signal);
    return () => drawing.abort();
  }, [drawable]);

  return (
    <div class="canvas-space">
      <div class="canvas">
        <canvas
          ref={canvas}
          width={boardWidth * SHARPNESS}
          height={boardHeight * SHARPNESS}
          class={drawable ? "drawable" : undefined}
          role={drawable ? "application" : "img"}
          tabIndex={drawable ? 0 : undefined}
          aria-label={t(drawable ? "board.drawable" : "board.picture")}
        />
        {tools}
        <div ref={cursor} class="cursor" hidden />
        {children && <div class="canvas-cover">{children}</div>}
      </div>
    </div>
  );
}

function placeCursor(element: HTMLElement, cursor: Ink["cursor"]): void {
  element.hidden = !cursor;
  if (!cursor) return;
  element.style.left = `${(100 * cursor.x) / boardWidth}%`;
  element.style.top = `${(100 * cursor.y) / boardHeight}%`;
  element.style.width = `${(100 * (cursor.width + 14)) / boardWidth}%`;
  element.style.background = cursor.down ? (COLOURS[cursor.colour] as string) : "none";
}
