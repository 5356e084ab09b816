import type { BoutView, Side } from "../../protocol";
import { teamName } from "../../text";
import { teamClass } from "../../ui/Team";
import { SIGNS } from "./moves";
import { t } from "./text";

export function sideName({ name, team }: Side): string {
  if (name === "") return t("duel.removed");
  return name ?? (team === null ? t("rps.machine") : t("team", { team: teamName(team) }));
}

export function Bout({ bout: { sides, winner } }: { bout: BoutView }) {
  return (
    <div class="bout">
      {sides.map((side, place) => (
        <p key={place} class={side.team === null ? undefined : teamClass(side.team)}>
          <bdi>{sideName(side)}</bdi>
          {side.away && <small>{t("duel.away")}</small>}
          {winner === place && (
            <span role="img" aria-label={t("duel.won")}>
              🏅
            </span>
          )}
          {side.move && (
            <span role="img" aria-label={t(`rps.${side.move}`)}>
              {SIGNS[side.move]}
            </span>
          )}
          <strong>{side.wins}</strong>
        </p>
      ))}
    </div>
  );
}
