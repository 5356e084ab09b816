import type { ImportedRow } from "../protocol";
import { replaced } from "../ui/replaced";
import type { Import } from "./imports";
import { columnName, type Kind } from "./kinds";
import { t } from "./text";

const STEPS: Record<string, number> = { Enter: 1, ArrowDown: 1, ArrowUp: -1 };

interface Props {
  kind: Kind;
  open: Import;
  /** Of the rows to show. */
  numbers: number[];
  onChange: (changes: Partial<Import>) => void;
}

/** Each column has a menu for its meaning and each row a tick. Cells that are read can be mended. */
export function FileTable({ kind, open: { table, picks, result }, numbers, onChange }: Props) {
  const columns = picks.columns ?? result.columns;
  const outcomes = new Map(result.rows.map((row) => [row.number, row]));
  const isTicked = (row: ImportedRow) => picks.ticks[row.number] ?? row.state !== "doubtful";
  const tick = (ticks: Record<number, boolean>) => onChange({ picks: { ...picks, ticks } });

  const tickAll = (on: boolean) => {
    // Doubtful rows are only ever ticked one by one, unless there are no others.
    const all = on && result.rows.every((row) => row.state === "doubtful");
    tick(on && !all ? {} : Object.fromEntries(result.rows.map((row) => [row.number, on])));
  };
  const choose = (place: number, meaning: string) => {
    const others = columns.map((each) => (each === meaning ? "" : each));
    onChange({ picks: { ...picks, columns: replaced(others, place, meaning) } });
  };
  const mend = (number: number, place: number, text: string) => {
    const cells = columns.map((_, at) => (at === place ? text : table.rows[number - 1]?.[at]));
    const row = cells.map((cell) => cell ?? "");
    onChange({ table: { ...table, rows: replaced(table.rows, number - 1, row) } });
  };

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <section class="file-table" aria-label={t("preview.table")} tabIndex={0}>
      <table onKeyDown={moveInColumn}>
        <thead>
          <tr>
            <td>
              <label>
                <input
                  type="checkbox"
                  aria-label={t("preview.use_all")}
                  checked={result.rows.some(isTicked)}
                  onChange={({ currentTarget }) => tickAll(currentTarget.checked)}
                />
              </label>
            </td>
            <th scope="col" class="outcome">
              {t("preview.result")}
            </th>
            {columns.map((meaning, place) => (
              <th key={place} scope="col" class={meaning ? "read" : ""}>
                <select
                  aria-label={t("preview.meaning", { number: place + 1 })}
                  value={meaning}
                  onChange={({ currentTarget }) => choose(place, currentTarget.value)}
                >
                  <option value="">{t("preview.unused")}</option>
                  {kind.meanings.map((each) => (
                    <option key={each} value={each}>
                      {columnName(kind, each)}
                    </option>
                  ))}
                </select>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {numbers.map((number) => {
            const isHeading = number === table.heading_row;
            const outcome = isHeading ? undefined : outcomes.get(number);
            return (
              <tr key={number} class={isHeading ? "headings" : outcome?.state}>
                <th scope="row">
                  <label>
                    <input
                      type="checkbox"
                      aria-label={t("preview.use_row", { number })}
                      disabled={!outcome}
                      checked={outcome ? isTicked(outcome) : false}
                      onChange={({ currentTarget }) =>
                        tick({ ...picks.ticks, [number]: currentTarget.checked })
                      }
                    />
                    {number}
                  </label>
                </th>
                <td class="outcome">
                  {isHeading
                    ? t("preview.headings")
                    : outcome && <Outcome kind={kind} row={outcome} />}
                </td>
                {columns.map((meaning, place) => {
                  const text = table.rows[number - 1]?.[place]?.replace(/\s*\n/g, " ") ?? "";
                  return (
                    <td key={place}>
                      {meaning && !isHeading ? (
                        <input
                          dir="auto"
                          aria-label={t("row.cell", { column: columnName(kind, meaning), number })}
                          value={text}
                          onInput={({ currentTarget }) => mend(number, place, currentTarget.value)}
                        />
                      ) : (
                        <bdi>{text}</bdi>
                      )}
                    </td>
                  );
                })}
              </tr>
            );
          })}
        </tbody>
      </table>
    </section>
  );
}

function Outcome({ kind, row: { state, item, why } }: { kind: Kind; row: ImportedRow }) {
  if (state !== "used") {
    const label = t(state === "faulty" ? "preview.mend" : "preview.left_out");
    return (
      <>
        <strong>{label}</strong> <small>{why}</small>
      </>
    );
  }
  const [main, ...others] = kind.columns.map((column) => item[column] as string | null);
  return (
    <>
      <strong>
        <bdi>{main}</bdi>
      </strong>{" "}
      <small>
        <bdi>{others.filter(Boolean).join(" · ")}</bdi>
      </small>
    </>
  );
}

/** Enter and the arrows go up and down, as in a spreadsheet. Enter does not save. */
function moveInColumn(event: KeyboardEvent): void {
  const step = STEPS[event.key];
  const cell = event.target instanceof HTMLInputElement && event.target.closest("td, th");
  if (!step || !cell || event.isComposing) return;
  event.preventDefault();
  const place = (cell as HTMLTableCellElement).cellIndex + 1;
  const table = event.currentTarget as HTMLElement;
  const inputs = [
    ...table.querySelectorAll<HTMLElement>(`tr > :nth-child(${place}) input:enabled`),
  ];
  inputs[inputs.indexOf(event.target as HTMLElement) + step]?.focus();
}
