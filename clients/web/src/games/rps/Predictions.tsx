import { useState } from "preact/hooks";
import { room } from "../../net/roomConnection";
import type { AtLead, Figures, ThrowReport, ThrowReports } from "../../protocol";
import { useAnswer } from "../../teacher/api";
import type { PanelProps } from "../../teacher/panel";
import { Dialog } from "../../ui/Dialog";
import { MOVES } from "./moves";
import { type TextKey, t } from "./text";

const COLUMNS = ["coverage", "accuracy", "chance", "commonest", "wins"] as const;

function share([part = 0, whole = 0]: unknown[]): string {
  if (!whole) return t("figures.not_available");
  const percent = Math.round((100 * Number(part)) / Number(whole));
  return t("figures.share", { percent, part: Number(part), whole: Number(whole) });
}

export function Predictions({ view, onClose }: PanelProps) {
  // The figures are asked for again whenever a throw ends or is corrected.
  const state = [
    view.rounds.at(-1)?.id,
    view.appeals.length,
    ...view.corrections.map((each) => each.number),
  ];
  const [answer] = useAnswer<ThrowReports>(`rooms/${room.code}/throws?after=${state.join()}`);
  return (
    <Dialog title={t("figures.title")} wide onClose={onClose}>
      {!answer?.reports.length && (
        <p role="status">{t(answer ? "figures.none" : "figures.working")}</p>
      )}
      {answer?.reports.map((report) => (
        <Report key={report.predictor} report={report} />
      ))}
      {!!answer?.by_lead.length && <ByLead points={answer.by_lead} />}
    </Dialog>
  );
}

/** It opens on the class, since this page may be on the wall. */
function Report({ report }: { report: ThrowReport }) {
  const [pupil, setPupil] = useState(-1);
  const figures = report.pupils[pupil]?.figures ?? report.whole_class;
  return (
    <section class="stack figures">
      <div class="row">
        <h3>{t(`figures.predictor.${report.predictor}` as TextKey)}</h3>
        <select
          aria-label={t("figures.whose")}
          onChange={(event) => setPupil(event.currentTarget.selectedIndex - 1)}
        >
          <option>{t("figures.whole_class")}</option>
          {report.pupils.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table scrolls by keyboard */}
      <div class="scrolls" tabIndex={0}>
        <table>
          <tr>
            <th>{t("figures.throws")}</th>
            {COLUMNS.map((column) => (
              <th key={column}>{t(`figures.${column}`)}</th>
            ))}
          </tr>
          {figures.map(({ group, coverage, accuracy, commonest, results }) => (
            <tr key={group}>
              <th scope="row">{t(`figures.group.${group}`)}</th>
              <td>{share(coverage)}</td>
              <td>{share(accuracy)}</td>
              <td>{t("figures.one_in_three")}</td>
              <td>{share(commonest)}</td>
              <td>{share([results.wins, coverage[1]])}</td>
            </tr>
          ))}
        </table>
      </div>
      <div class="row">
        {figures
          .filter(({ group }) => group === "camera" || group === "touch")
          .map((each) => (
            <Confusion key={each.group} figures={each} />
          ))}
      </div>
    </section>
  );
}

function Confusion({ figures: { group, confusion } }: { figures: Figures }) {
  return (
    <table>
      <caption>{t(`figures.group.${group}`)}</caption>
      <tr>
        <th>{t("figures.confusion")}</th>
        {MOVES.map((move) => (
          <th key={move}>{t(`rps.${move}`)}</th>
        ))}
      </tr>
      {MOVES.map((move, row) => (
        <tr key={move}>
          <th scope="row">{t(`rps.${move}`)}</th>
          {confusion[row]?.map((count, column) => (
            <td key={column} class={row === column ? "hit" : undefined}>
              {count}
            </td>
          ))}
        </tr>
      ))}
    </table>
  );
}

function ByLead({ points }: { points: AtLead[] }) {
  return (
    <section class="stack figures">
      <h3>{t("figures.by_lead")}</h3>
      <p class="quiet">{t("figures.by_lead.help")}</p>
      <table>
        <tr>
          <th>{t("figures.lead")}</th>
          <th colSpan={2}>{t("figures.accuracy")}</th>
          <th>{t("figures.coverage")}</th>
        </tr>
        {points.map(({ lead_ms, accuracy, coverage }) => (
          <tr key={lead_ms}>
            <th scope="row">{t("figures.ms", { ms: lead_ms })}</th>
            <td class="bar" aria-hidden="true">
              <progress value={Number(accuracy[0])} max={Number(accuracy[1]) || 1} />
            </td>
            <td>{share(accuracy)}</td>
            <td>{share(coverage)}</td>
          </tr>
        ))}
      </table>
    </section>
  );
}
