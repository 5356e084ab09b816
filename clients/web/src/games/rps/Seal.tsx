// Plain HTTP has no `crypto.subtle`, so the hash comes from a library.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { Icon } from "../../ui/Icon";
import { commitment } from "./commitment";
import { guarded } from "./cutoff";
import { t } from "./text";

interface Props {
  round: number;
  nonce: string;
  /** What the machine is said to have played. */
  move: string | null;
}

/** Checks, on this device, that the machine played the move that it had sealed. */
export function Seal(props: Props) {
  const found = verdict(props);
  return (
    <p class={found === "broken" ? "seal problem" : "seal"}>
      <Icon name="lock" />
      {t(`rps.seal.${found}`)}
    </p>
  );
}

function verdict({ round, move, nonce }: Props) {
  const [sealed, thrown] = [commitment.value, guarded.value];
  if (sealed?.round !== round) return "missed";
  const opened = bytesToHex(sha256(utf8ToBytes(`${round}:${move}:${nonce}`)));
  if (opened !== sealed.sha256) return "broken";
  return thrown?.vouches ? "first" : thrown?.sealedInTime ? "kept" : "missed";
}
