// Applies the server's numbers, so that provisional ink falls where the server's will.
import constants from "../constants.json";
import { clamp } from "../net/frames";
import type { Projection, Smoothing } from "../protocol";

export interface Place {
  x: number;
  y: number;
}

/** A hand's cursor, as the server's One Euro filter will have it. */
export interface Steadied {
  atMs: number;
  position: Place;
  filtered: Place;
  velocity: Place;
}

/** From fractions of a picture to the board's pixels. */
export function project({ x, y }: Place, { left, top, right, bottom }: Projection): Place {
  return { x: left + x * (right - left), y: top + y * (bottom - top) };
}

export function onBoard({ x, y }: Place): Place {
  return { x: clamp(x, 0, constants.boardWidth), y: clamp(y, 0, constants.boardHeight) };
}

export function anchorOf(hand: Float32Array, anchors: number[]): Place {
  const mean = (axis: number) =>
    anchors.reduce((sum, index) => sum + (hand[3 * index + axis] as number), 0) / anchors.length;
  return { x: mean(0), y: mean(1) };
}

export function steadied(last: Steadied | null, to: Place, atMs: number, by: Smoothing): Steadied {
  if (!last) return { atMs, position: to, filtered: to, velocity: { x: 0, y: 0 } };
  const elapsedS = Math.max(atMs - last.atMs, 1) / 1000;
  const weight = (cutoffHz: number) => elapsedS / (elapsedS + 1 / (2 * Math.PI * cutoffHz));
  const rush = { x: (to.x - last.filtered.x) / elapsedS, y: (to.y - last.filtered.y) / elapsedS };
  const velocity = between(last.velocity, rush, weight(by.speed_cutoff_hz));
  const speed = Math.max(0, Math.hypot(velocity.x, velocity.y) - by.jitter_speed);
  const cutoffHz = by.still_cutoff_hz + by.cutoff_hz_per_speed * speed;
  const filtered = between(last.filtered, to, weight(cutoffHz));
  const pull = Math.hypot(filtered.x - last.position.x, filtered.y - last.position.y);
  const position = between(last.position, filtered, Math.max(0, 1 - by.slack_pixels / pull));
  return { atMs, position, filtered, velocity };
}

export function between(from: Place, to: Place, share: number): Place {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}
