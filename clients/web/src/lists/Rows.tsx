import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button, IconButton } from "../ui/Button";
import { replaced } from "../ui/replaced";
import { columnName, type Kind, type Row } from "./kinds";
import { Pages, pageOf, ROWS_ON_PAGE } from "./Pages";
import { t } from "./text";

interface Props {
  kind: Kind;
  rows: Row[];
  onChange: (rows: Row[]) => void;
}

export function Rows({ kind, rows, onChange }: Props) {
  const [wantedPage, setPage] = useState(0);
  const [added, setAdded] = useState(0);
  const list = useRef<HTMLOListElement>(null);
  const { start, shown, ...pages } = pageOf(rows, wantedPage);
  const columns = kind.columns.map((key) => [key, columnName(kind, key)] as const);

  useLayoutEffect(() => {
    if (added) list.current?.lastElementChild?.querySelector("input")?.focus();
  }, [added]);

  const add = () => {
    onChange([...rows, Object.fromEntries(kind.columns.map((key) => [key, ""]))]);
    setPage(Math.floor(rows.length / ROWS_ON_PAGE));
    setAdded(added + 1);
  };

  /** Enter goes down a row, as in a spreadsheet, and does not save. */
  const onKeyDown = (event: KeyboardEvent, place: number) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    if (place === rows.length - 1) add();
    else list.current?.children[place - start + 1]?.querySelector("input")?.focus();
  };

  return (
    <>
      {rows.length > 0 && (
        <div class={`rows ${kind.id}`}>
          <div aria-hidden="true">
            <span />
            {columns.map(([key, column]) => (
              <strong key={key}>{column}</strong>
            ))}
          </div>
          <ol ref={list}>
            {shown.map((row, offset) => {
              const place = start + offset;
              const number = place + 1;
              return (
                <li key={place}>
                  <span class="quiet">{number}</span>
                  {columns.map(([key, column]) => (
                    <input
                      key={key}
                      dir="auto"
                      aria-label={t("row.cell", { column, number })}
                      placeholder={column}
                      value={String(row[key] ?? "")}
                      onInput={({ currentTarget }) =>
                        onChange(replaced(rows, place, { ...row, [key]: currentTarget.value }))
                      }
                      onKeyDown={(event) => onKeyDown(event, place)}
                    />
                  ))}
                  <IconButton
                    icon="close"
                    label={t("row.remove", { number })}
                    onClick={() => onChange(rows.filter((other) => other !== row))}
                  />
                </li>
              );
            })}
          </ol>
        </div>
      )}
      <div class="row">
        <Button onClick={add}>{t(`${kind.id}.add`)}</Button>
        <Pages {...pages} first={start + 1} last={start + shown.length} onTurn={setPage} />
      </div>
    </>
  );
}
