import { computed, effect, signal } from "@preact/signals";
import constants from "../constants.json";
import { room } from "../net/roomConnection";
import type { PickBrush } from "../protocol";

export const ERASER = 0;

/** As the server last described it. It is null on a page that is not drawing. */
const confirmed = signal<PickBrush | null>(null);
const unconfirmed = signal<PickBrush[]>([]);

/** The brush in the artist's hand, which changes as soon as they pick another. */
export const brush = computed(() => unconfirmed.value.at(-1) ?? confirmed.value);

export function pickBrush(picked: PickBrush): void {
  unconfirmed.value = [...unconfirmed.peek(), picked];
  room.use(picked);
}

/** One that was not picked here came from the air, and overrules those that were. */
export function confirmBrush(now: PickBrush): void {
  const picks = unconfirmed.peek();
  const at = picks.findLastIndex(({ colour, size }) => colour === now.colour && size === now.size);
  confirmed.value = now;
  unconfirmed.value = at < 0 ? [] : picks.slice(at + 1);
}

export function dropBrush(): void {
  [confirmed.value, unconfirmed.value] = [null, []];
}

export function nib(): { colour: number; width: number } {
  const { colour = ERASER, size = 0 } = brush.peek() ?? {};
  const factor = colour === ERASER ? constants.eraserFactor : 1;
  return { colour, width: (constants.brushWidths[size] as number) * factor };
}

// The outbox gives up on a pick if the link is down for long.
effect(() => {
  const picked = unconfirmed.peek().at(-1);
  if (room.status.value === "open" && picked) room.use(picked);
});
