import { useEffect, useState } from "preact/hooks";
import constants from "../constants.json";
import type { FileOptions } from "../protocol";
import { lookUp } from "../text";
import { Switch } from "../ui/Fields";
import { FileTable } from "./FileTable";
import type { Import } from "./imports";
import type { Kind } from "./kinds";
import { Pages, pageOf } from "./Pages";
import { Select } from "./Select";
import { counted, t } from "./text";
import "./preview.css";

const HEADING_CHOICES = 50;
const QUOTED_LENGTH = 40;
const SEPARATORS = [
  [",", "separator.comma"],
  [";", "separator.semicolon"],
  ["\t", "separator.tab"],
  ["|", "separator.bar"],
  ["", "separator.none"],
] as const;

interface Props {
  kind: Kind;
  open: Import;
  onChange: (changes: Partial<Import>) => void;
  onReopen: (changes: Partial<FileOptions>) => void;
}

/** The file as a table, with what each row becomes, and the means to put that right. */
export function Preview({ kind, open, onChange, onReopen }: Props) {
  const { source, opened, table, result } = open;
  const [wantedPage, setPage] = useState(0);
  // Fixed when the switch goes on, so that a row does not vanish while it is being mended.
  const [only, setOnly] = useState<number[] | null>(null);
  useEffect(() => {
    setPage(0);
    setOnly(null);
  }, [opened]);
  const filled = opened.rows.flatMap((cells, place) => (cells.length ? [place + 1] : []));
  const marked = result.rows.filter((row) => row.why).map((row) => row.number);
  const doubtful = result.rows.filter((row) => row.state === "doubtful").length;
  const faulty = marked.length - doubtful;
  const { shown, ...pages } = pageOf(only ?? filled, wantedPage);
  const quoted = (number: number): [number, string] => {
    const text = table.rows[number - 1]?.filter(Boolean).join(" · ").slice(0, QUOTED_LENGTH) ?? "";
    return [number, t("preview.heading_row.option", { number, text })];
  };

  return (
    <>
      <div class="preview-picks">
        {table.sheets.length > 1 && (
          <Select
            label={t("preview.sheet")}
            value={table.sheet}
            options={table.sheets.map((name) => [name, name])}
            onChange={(sheet) => onReopen({ sheet })}
          />
        )}
        <Select
          label={t("preview.heading_row")}
          value={table.heading_row}
          options={[
            [0, t("preview.heading_row.none")],
            ...filled.slice(0, HEADING_CHOICES).map(quoted),
          ]}
          onChange={(heading_row) => onChange({ table: { ...table, heading_row } })}
        />
        {table.encoding && source instanceof File && (
          <Select
            label={t("preview.encoding")}
            value={table.encoding}
            options={constants.encodings.map((name) => [name, lookUp(`encoding.${name}`) ?? name])}
            onChange={(encoding) => onReopen({ encoding })}
          />
        )}
        {table.separator !== null && (
          <Select
            label={t("preview.separator")}
            value={table.separator as FileOptions["separator"]}
            options={SEPARATORS.map(([separator, key]) => [separator, t(key)])}
            onChange={(separator) => onReopen({ separator })}
          />
        )}
      </div>
      <p class="preview-status" role="status">
        {result.problem && <strong class="problem">{result.problem}</strong>}
        {faulty > 0 && <strong class="problem">{counted("preview.faulty", faulty)}</strong>}
        {doubtful > 0 && <span>{counted("preview.doubtful", doubtful)}</span>}
        {!result.problem && marked.length === 0 && t("import.check")}
      </p>
      <FileTable kind={kind} open={open} numbers={shown} onChange={onChange} />
      <div class="row">
        {(only || (pages.lastPage > 0 && marked.length > 0)) && (
          <Switch
            label={t("preview.only_marked")}
            on={only !== null}
            onChange={(on) => setOnly(on ? marked : null)}
          />
        )}
        <Pages {...pages} first={shown[0] ?? 0} last={shown.at(-1) ?? 0} onTurn={setPage} />
      </div>
      <div class="notes" role="status">
        {result.notes.map((note) => (
          <p key={note}>{note}</p>
        ))}
      </div>
    </>
  );
}
