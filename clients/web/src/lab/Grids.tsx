import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { figure, t } from "./text";

export type Grid = number[][];
export type Place = [row: number, column: number];

const ABOVE_ZERO = [58, 43, 148];
const BELOW_ZERO = [214, 92, 0];
const FULL_SIZE_LENGTH = 4;

export function withCell(grid: Grid, [row, column]: Place, value: number): Grid {
  return grid.map((cells, y) => cells.map((cell, x) => (y === row && x === column ? value : cell)));
}

export const placeName = ([row, column]: Place) => t("place", { row: row + 1, column: column + 1 });

interface CellsProps {
  label: string;
  values: Grid;
  children: (value: number, place: Place) => ComponentChildren;
}

export function Cells({ label, values, children }: CellsProps) {
  return (
    <fieldset class="cells" aria-label={label} style={{ "--columns": values[0]?.length ?? 1 }}>
      {values.flatMap((cells, row) => cells.map((value, column) => children(value, [row, column])))}
    </fieldset>
  );
}

/** Pale enough, at its strongest, for dark figures to read on it. */
export function tint(value: number, among: Grid) {
  const strength = Math.abs(value) / Math.max(1, ...among.flat().map(Math.abs));
  return { background: `rgba(${value < 0 ? BELOW_ZERO : ABOVE_ZERO},${0.45 * strength})` };
}

/** In full, since a rounded figure would not add up, and smaller where that makes it long. */
export function CellFigure({ value }: { value: number }) {
  const text = figure(value, 3);
  return (
    <span style={{ fontSize: `${Math.min(1, FULL_SIZE_LENGTH / text.length)}em` }}>{text}</span>
  );
}

export function Numbers({ label, values }: Omit<CellsProps, "children">) {
  return (
    <Cells label={label} values={values}>
      {(value) => (
        <span style={tint(value, values)}>
          <CellFigure value={value} />
        </span>
      )}
    </Cells>
  );
}

interface PixelsProps extends Omit<CellsProps, "children"> {
  isMarked?: (place: Place) => boolean;
  onChange: (change: (values: Grid) => Grid) => void;
}

/** Squares of 0 and 1. Press one to flip it, and drag to carry on with the same ink. */
export function Pixels({ label, values, isMarked, onChange }: PixelsProps) {
  const ink = useRef(1);
  const paint = (place: Place, value: number) => {
    ink.current = value;
    onChange((grid) => withCell(grid, place, value));
  };
  return (
    <Cells label={label} values={values}>
      {(value, place) => (
        <button
          type="button"
          class={isMarked?.(place) ? "pixel marked" : "pixel"}
          aria-label={`${placeName(place)}: ${value}`}
          aria-pressed={value > 0}
          onPointerDown={(event) => {
            event.currentTarget.releasePointerCapture(event.pointerId); // A touch holds on to it.
            paint(place, 1 - value);
          }}
          // Not `pointerenter`, which a finger sends before its `pointerdown`.
          onPointerMove={({ buttons }) =>
            buttons && value !== ink.current && paint(place, ink.current)
          }
          onClick={(event) => event.detail === 0 && paint(place, 1 - value)}
        >
          {value}
        </button>
      )}
    </Cells>
  );
}

/** Small pictures of shades from -100 to 100. */
export function Maps({ label, maps }: { label: string; maps: Grid[] }) {
  return (
    <div class="maps" role="img" aria-label={label}>
      {maps.map((shades, index) => (
        <Shades key={index} shades={shades} />
      ))}
    </div>
  );
}

function Shades({ shades }: { shades: Grid }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const side = shades.length;
  useEffect(() => {
    const bytes = shades
      .flat()
      .flatMap((shade) => [...(shade < 0 ? BELOW_ZERO : ABOVE_ZERO), Math.abs(shade) * 2.55]);
    const picture = new ImageData(Uint8ClampedArray.from(bytes), side);
    canvas.current?.getContext("2d")?.putImageData(picture, 0, 0);
  }, [shades]);
  return <canvas ref={canvas} width={side} height={side} />;
}
