import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import constants from "../constants.json";
import { room } from "../net/roomConnection";
import type { PickBrush } from "../protocol";
import { t } from "../text";
import { confirmBrush, dropBrush } from "./brush";
import { isInk, type Mark } from "./drawing";
import { fading, fadingFromArrival } from "./fading";
import { COLOURS, Painter } from "./painter";
import { pen } from "./pen";
import { streamPointer } from "./pointer";
import { inkOf } from "./strokes";

const { boardWidth, boardHeight } = constants;
// The canvas never changes size, so rotating or zooming a phone cannot clear it.
const SHARPNESS = 1.5;
const FADE_EVERY_MS = 100;

interface Props {
  number: number;
  /** Given if this page is the artist's, which then draws ahead of the server. */
  brush?: PickBrush | null;
  /** By finger, mouse or keyboard. */
  drawable?: boolean;
  /** False while the pen moves but leaves no ink. */
  inking?: boolean;
  inkLifeMs?: number | null;
  /** Shown between the ink and the cursor. */
  tools?: ComponentChildren;
  /** Shown over them all. */
  children?: ComponentChildren;
}

export function Canvas(props: Props) {
  const { number, brush = null, drawable = false, inking = true, inkLifeMs = null } = props;
  const { tools, children } = props;
  const canvas = useRef<HTMLCanvasElement>(null);
  const cursor = useRef<HTMLDivElement>(null);
  const [isOwn, round] = [!!brush, room.view.value?.scene.round?.id];

  useLayoutEffect(() => {
    const [ink, shown] = [inkOf(number), new AbortController()];
    const painter = new Painter(canvas.current as HTMLCanvasElement);
    const strength = inkLifeMs
      ? isOwn
        ? fading(inkLifeMs)
        : fadingFromArrival(inkLifeMs, ink, shown.signal)
      : undefined;
    let frame = 0;
    const repaint = () => {
      frame ||= requestAnimationFrame(() => {
        frame = 0;
        const drawing = isOwn ? pen.ahead(ink) : ink.smoothed();
        painter.paint(drawing, strength);
        if (cursor.current) placeCursor(cursor.current, drawing.cursor);
        if (ink.isMoving) repaint();
      });
    };
    const timer = inkLifeMs ? window.setInterval(repaint, FADE_EVERY_MS) : 0;
    ink.addEventListener("change", repaint, { signal: shown.signal });
    if (isOwn) pen.attach(ink, repaint, shown.signal);
    repaint();
    return () => {
      shown.abort();
      painter.release();
      window.clearInterval(timer);
      cancelAnimationFrame(frame);
    };
  }, [number, round, isOwn, inkLifeMs]);

  useLayoutEffect(() => {
    if (isOwn) pen.inking = inking;
  }, [isOwn, inking]);

  useLayoutEffect(() => (isOwn ? dropBrush : undefined), [round, isOwn]);

  useLayoutEffect(() => {
    if (brush) confirmBrush(brush);
  }, [round, brush?.colour, brush?.size]);

  useLayoutEffect(() => {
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

function placeCursor(element: HTMLElement, cursor: Mark | null): void {
  element.hidden = !cursor;
  if (!cursor) return;
  element.style.left = `${(100 * cursor.x) / boardWidth}%`;
  element.style.top = `${(100 * cursor.y) / boardHeight}%`;
  element.style.width = `${(100 * (cursor.width + 14)) / boardWidth}%`;
  element.style.background = isInk(cursor) ? (COLOURS[cursor.colour] as string) : "none";
}
