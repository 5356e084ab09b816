// Plain HTTP has no `crypto.subtle`, so the hash comes from a library.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import type { Schedule } from "../../protocol";
import { Icon } from "../../ui/Icon";
import { commitment } from "./commitment";
import { t } from "./text";

interface Props {
  round: number;
  nonce: string;
  /** What the machine is said to have played. */
  move: string | null;
  schedule: Schedule;
}

/** Checks, on this device, that the machine played the move that it had sealed. */
export function Seal({ round, move, nonce, schedule }: Props) {
  const sealed = commitment.value;
  let verdict: "early" | "late" | "missed" | "broken" = "missed";
  if (sealed?.round === round) {
    const opened = bytesToHex(sha256(utf8ToBytes(`${round}:${move}:${nonce}`)));
    if (opened !== sealed.sha256) verdict = "broken";
    else if (sealed.atMs <= schedule.end_ms) {
      verdict = sealed.atMs < schedule.reveal_ms ? "early" : "late";
    }
  }
  const ms = Math.round(Math.abs(schedule.reveal_ms - (sealed?.atMs ?? 0)));
  return (
    <p class={verdict === "broken" ? "seal problem" : "seal"}>
      <Icon name="lock" />
      {t(`rps.seal.${verdict}`, { ms })}
    </p>
  );
}
