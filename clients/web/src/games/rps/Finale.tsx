import type { DuelVerdictView, PlayerView, Tally } from "../../protocol";
import { joinNames, t } from "../../text";
import type { WallView } from "../../wall/Wall";
import { Appeal } from "./Appeal";
import { sideName } from "./Bout";
import { Table } from "./Table";

interface Props {
  view: PlayerView | WallView;
}

/** How the game ended in its own terms, on the wall and on a pupil's page. */
export function Finale({ view }: Props) {
  const { verdict } = view;
  if (!verdict) return null;
  return (
    <>
      {verdict.kind === "duel" ? (
        <DuelFinale verdict={verdict} withTable={!("me" in view)} />
      ) : (
        <MachineFinale tally={verdict.tally} />
      )}
      <Appeal appeal={verdict.appeal} earlier />
    </>
  );
}

function MachineFinale({ tally: { wins, draws, losses } }: { tally: Tally }) {
  if (!(wins + draws + losses)) return null;
  const winner = wins === losses ? "nobody" : wins > losses ? "class" : "machine";
  return <p class="banner finale">{t(`rps.finale.${winner}`, { wins, losses })}</p>;
}

function DuelFinale({ verdict, withTable }: { verdict: DuelVerdictView; withTable: boolean }) {
  const { table, mine, fate } = verdict;
  return (
    <div class="duel-finale">
      <h1>{headline(verdict)}</h1>
      {fate && (
        <p class={fate === "champion" ? "banner good" : "banner"}>{t(`duel.fate.${fate}`)}</p>
      )}
      {mine && <p>{t("duel.record", { won: mine.won, drawn: mine.drawn, lost: mine.lost })}</p>}
      {withTable && <Table standings={table} />}
    </div>
  );
}

const MOST_NAMED = 3;

function headline({ champions, knockout }: DuelVerdictView): string {
  if (!champions.length) return t(knockout ? "duel.no_champion" : "duel.no_bouts");
  if (champions.length > MOST_NAMED) return t("duel.many_champions", { count: champions.length });
  const name = joinNames(champions.map(sideName));
  return t(champions.length > 1 ? "duel.champions" : "duel.champion", { name });
}
