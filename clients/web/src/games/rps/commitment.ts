import { effect, signal } from "@preact/signals";
import { room } from "../../net/roomConnection";
import type { Commitment } from "../../protocol";

export const commitment = signal<Commitment | null>(null);

/** The first one stands, or a second could be made to fit whatever was thrown. */
export function keepCommitment(cue: Commitment): void {
  if (commitment.peek()?.round !== cue.round) commitment.value = cue;
}

effect(() => {
  if (room.status.value === "idle") commitment.value = null;
});
