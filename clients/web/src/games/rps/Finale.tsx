import type { DuelVerdictView, MachineVerdictView, PlayerView } from "../../protocol";
import { joinNames } from "../../text";
import type { WallView } from "../gameParts";
import { Appeal } from "./Appeal";
import { sideName } from "./Bout";
import { Table } from "./Table";
import { anyThrown, leader } from "./tally";
import { t } from "./text";

export function MachineFinale({ verdict }: { verdict: MachineVerdictView }) {
  const { wins, losses } = verdict.tally;
  return (
    <>
      {anyThrown(verdict.tally) && (
        <p class="banner finale">{t(`rps.finale.${leader(verdict.tally)}`, { wins, losses })}</p>
      )}
      <Appeal appeal={verdict.appeal} earlier />
    </>
  );
}

export function DuelFinale({
  view,
  verdict,
}: {
  view: PlayerView | WallView;
  verdict: DuelVerdictView;
}) {
  const { table, mine, fate } = verdict;
  return (
    <>
      <div class="duel-finale">
        <h1>{headline(verdict)}</h1>
        {fate && (
          <p class={fate === "champion" ? "banner good" : "banner"}>{t(`duel.fate.${fate}`)}</p>
        )}
        {mine && <p>{t("duel.record", { won: mine.won, drawn: mine.drawn, lost: mine.lost })}</p>}
        {view.role !== "player" && <Table standings={table} />}
      </div>
      <Appeal appeal={verdict.appeal} earlier />
    </>
  );
}

const MOST_NAMED = 3;

function headline({ champions, knockout }: DuelVerdictView): string {
  if (!champions.length) return t(knockout ? "duel.no_champion" : "duel.no_bouts");
  if (champions.length > MOST_NAMED) return t("duel.many_champions", { count: champions.length });
  const name = joinNames(champions.map(sideName));
  return t(champions.length > 1 ? "duel.champions" : "duel.champion", { name });
}
