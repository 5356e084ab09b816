import type { GameVerdict } from "../protocol";
import { t } from "./text";

const RESULTS = ["won", "drawn", "lost"] as const;

export function Verdict({ verdict: { headline, table } }: { verdict: GameVerdict }) {
  return (
    <>
      <p>
        <b>{headline}</b>
      </p>
      {!!table.length && (
        <details class="score-grid">
          <summary>{t("lesson.bouts")}</summary>
          <table aria-label={t("lesson.bouts")}>
            <thead>
              <tr>
                <th>{t("lesson.who")}</th>
                {RESULTS.map((result) => (
                  <th key={result}>{t(`lesson.${result}`)}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {table.map((row, index) => (
                <tr key={index}>
                  <th scope="row">
                    <span class="place">{row.place}</span>
                    <bdi>{row.name}</bdi>
                  </th>
                  {RESULTS.map((result) => (
                    <td key={result}>{row[result]}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </details>
      )}
    </>
  );
}
