import { useEffect, useRef, useState } from "preact/hooks";
import constants from "../constants.json";
import type { ListSummary } from "../protocol";
import { ask } from "../teacher/api";
import { Button } from "../ui/Button";
import { Choice, submitting } from "../ui/Fields";
import { announce } from "../ui/Toast";
import { Importer } from "./Importer";
import { CLASSES, type Draft, type Kind, pathOf, type Row, readList } from "./kinds";
import { Rows } from "./Rows";
import { counted, t } from "./text";

export interface Editing {
  kind: Kind;
  /** A new list has none. */
  id?: string;
  draft: Draft;
  lists: ListSummary[];
}

/** Both the preview of an import and the editor of a kept list. Only Save stores anything. */
export function Editor({ kind, id, draft, lists, onDone }: Editing & { onDone: () => void }) {
  const [name, setName] = useState(draft.name);
  const [rows, setRows] = useState(draft.rows);
  const [notes, setNotes] = useState<string[]>([]);
  const [adding, setAdding] = useState(false);
  const [pasted, setPasted] = useState("");
  const [busy, setBusy] = useState(false);
  const [importProblem, setImportProblem] = useState("");
  const [problem, setProblem] = useState("");
  const nameField = useRef<HTMLInputElement>(null);
  const preview = useRef<HTMLHeadingElement>(null);
  const changed = rows !== draft.rows || name !== draft.name || pasted.trim() !== "";

  useEffect(() => nameField.current?.focus(), []);
  useEffect(() => {
    const warn = (event: Event) => changed && event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [changed]);

  async function take(source: File | string, add: boolean): Promise<Draft> {
    const fileName = source instanceof File ? source.name : "";
    const read = await readList(kind, new Blob([source]), fileName, id);
    const replacesClass = kind === CLASSES && id && !add;
    setRows((rows) => (add ? [...rows, ...read.rows] : read.rows));
    setNotes([
      t("import.check"),
      ...(replacesClass ? [changes(draft.rows, read.rows)] : []),
      ...read.notes,
    ]);
    setName((name) => name || fileName.replace(/\.\w+$/, "").slice(0, constants.nameLength));
    setPasted((typed) => (typed === source ? "" : typed));
    preview.current?.scrollIntoView({ block: "center" });
    return read;
  }

  /** Unread text is added whatever the mode, since no row may be replaced unseen. */
  async function save(): Promise<void> {
    const typed = pasted.trim() ? await take(pasted, true) : { rows: [], notes: [] };
    if (typed.notes.length) throw new Error(t("import.noted"));
    const namesake = !id && lists.find((list) => sameName(list.name, name));
    if (namesake && !confirm(t("replace.confirm", { name: namesake.name }))) return;
    const target = namesake ? namesake.id : id;
    const body = { name, rows: [...rows, ...typed.rows] };
    const saved = await ask<ListSummary>(pathOf(kind, target), target ? "PUT" : "POST", body);
    announce(t("saved", { name: saved.name, size: counted(`${kind.id}.size`, saved.size) }));
    onDone();
  }

  /** One thing at a time, or a quick Save would miss an import that is being read. */
  function attempt(work: () => Promise<unknown>, show: (problem: string) => void): void {
    if (busy) return;
    setBusy(true);
    setProblem("");
    setImportProblem("");
    work()
      .catch((error: Error) => show(error.message))
      .finally(() => setBusy(false));
  }

  return (
    <form class="card editor" onSubmit={submitting(() => attempt(save, setProblem))}>
      <div class="stack">
        <h2 dir="auto">{draft.name || t(`${kind.id}.new`)}</h2>
        <label>
          {t(`${kind.id}.name`)}
          <input
            ref={nameField}
            dir="auto"
            value={name}
            required
            maxLength={constants.nameLength}
            onInput={({ currentTarget }) => setName(currentTarget.value)}
          />
        </label>
        <Importer
          kind={kind}
          pasted={pasted}
          busy={busy}
          problem={importProblem}
          onType={setPasted}
          onRead={(source) => attempt(() => take(source, adding), setImportProblem)}
        />
        {rows.length > 0 && (
          <Choice
            label={t("import.mode")}
            value={adding}
            options={[
              [false, t("import.replace")],
              [true, t("import.add")],
            ]}
            onChange={setAdding}
          />
        )}
      </div>
      <div class="stack">
        <h2 ref={preview}>{counted(`${kind.id}.size`, rows.length)}</h2>
        <p class="quiet">{t(`${kind.id}.help`)}</p>
        <div class="notes" role="status">
          {notes.map((note) => (
            <p key={note}>{note}</p>
          ))}
        </div>
        <Rows kind={kind} rows={rows} onChange={setRows} />
      </div>
      <footer class="row">
        <p class="problem" role="alert">
          {problem}
        </p>
        <Button onClick={() => (!changed || confirm(t("discard.confirm"))) && onDone()}>
          {t("cancel")}
        </Button>
        <Button primary disabled={busy}>
          {t("save")}
        </Button>
      </footer>
    </form>
  );
}

function sameName(one: string, other: string): boolean {
  return one.toLowerCase() === other.trim().toLowerCase();
}

/** The server gives an id to each pupil whom it knows. */
function changes(before: Row[], after: Row[]): string {
  const kept = after.filter((row) => row.id).length;
  return t("classes.changes", { kept, added: after.length - kept, gone: before.length - kept });
}
