import { useEffect, useRef, useState } from "preact/hooks";
import constants from "../constants.json";
import type { FileOptions, ListSummary } from "../protocol";
import { ask } from "../teacher/api";
import { Button } from "../ui/Button";
import { Choice, submitting } from "../ui/Fields";
import { announce } from "../ui/Toast";
import { Importer } from "./Importer";
import { type Import, openImport, upToDate, usedRows, useImport } from "./imports";
import { type Draft, type Kind, pathOf, type Row } from "./kinds";
import { Preview } from "./Preview";
import { Rows } from "./Rows";
import { counted, t } from "./text";

const NO_SETTINGS = {};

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
  const [settings, setSettings] = useState(draft.settings);
  const [adding, setAdding] = useState(false);
  const [pasted, setPasted] = useState("");
  const [busy, setBusy] = useState(false);
  const [importProblem, setImportProblem] = useState("");
  const [problem, setProblem] = useState("");
  const nameField = useRef<HTMLInputElement>(null);
  const preview = useRef<HTMLHeadingElement>(null);
  const context = { settings: settings ?? NO_SETTINGS, replaces: (!adding && id) || null };
  const [open, setOpen] = useImport(kind, context, setProblem);
  const edited = rows !== draft.rows || name !== draft.name || settings !== draft.settings;
  const changed = edited || open !== null || pasted.trim() !== "";
  const size = open ? usedRows(open).length + (adding ? rows.length : 0) : rows.length;

  useEffect(() => nameField.current?.focus(), []);
  useEffect(() => {
    if (open) preview.current?.scrollIntoView();
  }, [open?.source]);
  useEffect(() => {
    const warn = (event: Event) => changed && event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [changed]);

  /** Turns the open import, if there is one, into rows of the list, and gives them all. */
  async function takeRows(): Promise<Row[]> {
    if (!open) return rows;
    const fresh = await upToDate(kind, context, open);
    const fault = fresh.result.rows.find((row) => row.state === "faulty");
    if (fault) throw new Error(t("preview.mend_first", { number: fault.number }));
    if (fresh.result.problem) throw new Error(fresh.result.problem);
    return [...(adding ? rows : []), ...usedRows(fresh)];
  }

  function editAsList(taken: Row[]): void {
    setRows(taken);
    setOpen(null);
  }

  async function start(source: File | string, add: boolean): Promise<Import> {
    const started = await openImport(kind, add ? { ...context, replaces: null } : context, source);
    if (add) editAsList(await takeRows());
    setOpen(started);
    setAdding(add);
    // A file that is only added to a list does not change how the rest is judged.
    const stated = add ? {} : started.result.settings;
    if (Object.keys(stated).length) setSettings({ ...settings, ...stated });
    const fileName = source instanceof File ? source.name : "";
    setName((name) => name || fileName.replace(/\.\w+$/, "").slice(0, constants.nameLength));
    setPasted((typed) => (typed === source ? "" : typed));
    return started;
  }

  async function reopen(now: Import, changes: Partial<FileOptions>): Promise<void> {
    if (now.table.rows !== now.opened.rows && !confirm(t("preview.reopen.confirm"))) return;
    const options = { ...now.options, ...changes };
    setOpen(
      await openImport(kind, context, now.source, options, changes.encoding ? now : undefined),
    );
  }

  /** Unread text is added whatever the mode, since no row may be replaced unseen. */
  async function save(): Promise<void> {
    let all = await takeRows();
    if (pasted.trim()) {
      const typed = await start(pasted, true);
      const { problem, rows: outcomes } = typed.result;
      if (problem || outcomes.some((row) => row.why)) throw new Error(t("import.noted"));
      all = [...all, ...usedRows(typed)];
    }
    // Should the joined list be refused, the row that is named must be on show.
    if (adding || pasted.trim()) editAsList(all);
    const namesake = !id && lists.find((list) => sameName(list.name, name));
    if (namesake && !confirm(t("replace.confirm", { name: namesake.name }))) return;
    const target = namesake ? namesake.id : id;
    const body = { name, rows: all, settings };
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
        {kind.settings && settings && (
          <kind.settings.Controls settings={settings} onChange={setSettings} />
        )}
        <Importer
          kind={kind}
          pasted={pasted}
          busy={busy}
          problem={importProblem}
          onType={setPasted}
          onRead={(source) => attempt(() => start(source, adding), setImportProblem)}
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
        <h2 ref={preview}>{counted(`${kind.id}.size`, size)}</h2>
        {open ? (
          <>
            <Preview
              kind={kind}
              open={open}
              onChange={(changes) => setOpen({ ...open, ...changes, stale: true })}
              onReopen={(changes) => attempt(() => reopen(open, changes), setProblem)}
            />
            <div class="row">
              <Button onClick={() => attempt(() => takeRows().then(editAsList), setProblem)}>
                {t("preview.edit")}
              </Button>
              <Button onClick={() => setOpen(null)}>{t("preview.discard")}</Button>
            </div>
          </>
        ) : (
          <>
            <p class="quiet">{t(`${kind.id}.help`)}</p>
            <Rows kind={kind} rows={rows} onChange={setRows} />
          </>
        )}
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
