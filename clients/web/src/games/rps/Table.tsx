import type { Standing } from "../../protocol";
import { teamClass } from "../../ui/Team";
import { sideName } from "./Bout";
import { t } from "./text";

const MOST_ROWS = 10;

/** Only those who have won a bout, so that nobody is shown at the bottom. */
export function Table({ standings }: { standings: Standing[] }) {
  const leaders = standings.filter(({ won }) => won).slice(0, MOST_ROWS);
  return (
    <section class="card">
      <h2>{t("duel.table")}</h2>
      {!leaders.length && <p>{t("duel.table.empty")}</p>}
      <ol class="leaders">
        {leaders.map(({ side, place, won, drawn }, row) => (
          <li key={row} class={side.team === null ? undefined : teamClass(side.team)}>
            <span class="chip">{place}</span>
            <bdi>{sideName(side)}</bdi>
            {drawn > 0 && <small>{t("duel.drawn", { drawn })}</small>}
            <strong>{won}</strong>
          </li>
        ))}
      </ol>
    </section>
  );
}
