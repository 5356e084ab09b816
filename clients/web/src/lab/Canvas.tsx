import { signal, useSignalEffect } from "@preact/signals";
import { useRef } from "preact/hooks";
import { clamp } from "../net/frames";
import type { SymbolDrawing } from "../protocol";
import { report } from "../teacher/api";
import { Button } from "../ui/Button";
import { ask } from "./api";
import { measures } from "./hand";
import { symbolName, t } from "./text";

type Point = [x: number, y: number];

export const SYMBOLS = [0, 1, 2];
const LEAST_STEP = 0.02;

export const strokes = signal<Point[][]>([]);

/** A square to draw on, by touch or with a pinch in the air. An open palm wipes it. */
export function Canvas({ mostPoints }: { mostPoints: number }) {
  const penIsDown = useRef(false);
  const wasPinching = useRef(false);

  const inkTo = (x: number, y: number) => {
    const point: Point = [clamp(x, 0, 1), clamp(y, 0, 1)];
    const before = [...strokes.peek()];
    const stroke = (penIsDown.current && before.pop()) || [];
    const last = stroke.at(-1);
    if (last && Math.hypot(point[0] - last[0], point[1] - last[1]) < LEAST_STEP) return;
    if (strokes.peek().flat().length >= mostPoints) return;
    strokes.value = [...before, [...stroke, point]];
    penIsDown.current = true;
  };
  const follow = (event: PointerEvent) => {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    inkTo((event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height);
  };

  useSignalEffect(() => {
    const hand = measures.value;
    if (hand?.grip === "erasing" && strokes.peek().length) strokes.value = [];
    if (hand?.grip === "painting") {
      penIsDown.current = wasPinching.current && hand.continues;
      inkTo(hand.x, hand.y);
    }
    wasPinching.current = hand?.grip === "painting";
  });

  const showExample = (symbol: number) =>
    ask<SymbolDrawing>(`examples/${symbol}`).then(
      (drawn) => (strokes.value = drawn.strokes),
      report,
    );

  return (
    <>
      <svg
        class="symbol-canvas"
        viewBox="0 0 1 1"
        role="img"
        aria-label={t("board.label")}
        onPointerDown={(event) => {
          if (!event.isPrimary || event.button !== 0) return;
          event.currentTarget.setPointerCapture(event.pointerId);
          penIsDown.current = false;
          follow(event);
        }}
        onPointerMove={(event) =>
          event.currentTarget.hasPointerCapture(event.pointerId) && follow(event)
        }
      >
        <path d={strokes.value.map((stroke) => `M${stroke.join("L")}h0`).join("")} />
        <Cursor />
      </svg>
      <div class="row">
        <Button icon="bin" onClick={() => (strokes.value = [])}>
          {t("clear")}
        </Button>
        {SYMBOLS.map((symbol) => (
          <Button key={symbol} icon="dice" onClick={() => showExample(symbol)}>
            {symbolName(symbol)}
          </Button>
        ))}
      </div>
    </>
  );
}

function Cursor() {
  const hand = measures.value;
  return hand && <circle cx={hand.x} cy={hand.y} r={hand.grip === "painting" ? 0.015 : 0.03} />;
}
