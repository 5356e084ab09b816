import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button, IconButton } from "../ui/Button";
import { replaced } from "../ui/replaced";
import type { Kind, Row } from "./kinds";
import { t } from "./text";

const ROWS_ON_PAGE = 50;

interface Props {
  kind: Kind;
  rows: Row[];
  onChange: (rows: Row[]) => void;
}

export function Rows({ kind, rows, onChange }: Props) {
  const [wantedPage, setPage] = useState(0);
  const [added, setAdded] = useState(0);
  const list = useRef<HTMLOListElement>(null);
  const lastPage = Math.max(0, Math.ceil(rows.length / ROWS_ON_PAGE) - 1);
  const page = Math.min(wantedPage, lastPage);
  const start = page * ROWS_ON_PAGE;
  const shown = rows.slice(start, start + ROWS_ON_PAGE);

  useLayoutEffect(() => {
    if (added) list.current?.lastElementChild?.querySelector("input")?.focus();
  }, [added]);

  const add = () => {
    onChange([...rows, Object.fromEntries(kind.columns.map(([key]) => [key, ""]))]);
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
            {kind.columns.map(([key, column]) => (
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
                  {kind.columns.map(([key, column]) => (
                    <input
                      key={key}
                      dir="auto"
                      aria-label={t("row.cell", { column, number })}
                      placeholder={column}
                      value={row[key] ?? ""}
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
        {lastPage > 0 && (
          <div class="row pages">
            <Button disabled={page === 0} onClick={() => setPage(page - 1)}>
              {t("rows.earlier")}
            </Button>
            {t("rows.shown", { first: start + 1, last: start + shown.length })}
            <Button disabled={page === lastPage} onClick={() => setPage(page + 1)}>
              {t("rows.later")}
            </Button>
          </div>
        )}
      </div>
    </>
  );
}
