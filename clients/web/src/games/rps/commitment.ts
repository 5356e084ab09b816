import { effect, signal } from "@preact/signals";
import { room } from "../../net/roomConnection";
import type { Commitment } from "../../protocol";

/** With the time at which it came, on the round's clock. */
export const commitment = signal<(Commitment & { atMs: number }) | null>(null);

/** The first one stands, or a second could be made to fit whatever was thrown. */
export function keepCommitment(cue: Commitment): void {
  if (commitment.peek()?.round !== cue.round) commitment.value = { ...cue, atMs: room.roundMs() };
}

effect(() => {
  if (room.status.value === "idle") commitment.value = null;
});
