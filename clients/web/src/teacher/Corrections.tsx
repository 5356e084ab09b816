import { signed } from "../locale";
import { room } from "../net/roomConnection";
import type { Appeal, CorrectionView } from "../protocol";
import { joinNames, t, teamName } from "../text";
import { Button, NewTab } from "../ui/Button";

export function Appeals({ appeals }: { appeals: Appeal[] }) {
  if (!appeals.length) return null;
  return (
    <section>
      <h3>{t("scores.appeals")}</h3>
      <ul class="class-list">
        {appeals.map(({ round_id: round, round_number: number, seat, names }) => (
          <li key={`${round} ${seat}`}>
            <span class="names">{t("scores.appeal", { name: joinNames(names), number })}</span>
            <NewTab href={`desk?room=${room.code}&round=${round}&seat=${seat}`}>
              {t("teacher.replay")}
            </NewTab>
            <Button onClick={() => room.send({ type: "accept", round, seat })}>
              {t("scores.accept")}
            </Button>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Corrections({ corrections }: { corrections: CorrectionView[] }) {
  if (!corrections.length) return null;
  return (
    <section>
      <h3>{t("scores.made")}</h3>
      <ul class="class-list">
        {[...corrections].reverse().map((made) => (
          <li key={made.number}>
            <span class="names">
              <span>{described(made)}</span>
              <bdi class="quiet">{made.note}</bdi>
            </span>
            <Button
              icon="undo"
              label={t("scores.undo.about", { correction: described(made) })}
              onClick={() => room.send({ type: "undo_correction", correction: made.number })}
            >
              {t("scores.undo")}
            </Button>
          </li>
        ))}
      </ul>
    </section>
  );
}

function described({ kind, round_number, team, names, points }: CorrectionView): string {
  const name = joinNames(names) || (team === null ? "" : t("team", { team: teamName(team) }));
  return t(kind === "round_voided" && name ? "scores.round_voided.team" : `scores.${kind}`, {
    name,
    number: round_number ?? "",
    points: points === null ? "" : signed(points),
  });
}
