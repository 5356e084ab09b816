// An import that is under way: the file as a table, the teacher's picks, and what they make.
import { useEffect, useRef, useState } from "preact/hooks";
import { language } from "../language";
import type { FileOptions, ImportResult, Picks, ReadTable, Table } from "../protocol";
import { ask } from "../teacher/api";
import type { Kind, Row } from "./kinds";

const TYPING_PAUSE_MS = 120;
const NO_PICKS: Picks = { columns: null, ticks: {} };

export interface Import {
  source: File | string;
  options: Partial<FileOptions>;
  /** The table before any cell was mended. */
  opened: Table;
  table: Table;
  picks: Picks;
  result: ImportResult;
  /** The result does not yet follow the latest pick. */
  stale?: boolean;
}

/** What the editor knows that bears on the result. */
export type Context = Pick<ReadTable, "settings" | "replaces">;

function read(kind: Kind, table: Table, picks: Picks, context: Context): Promise<ImportResult> {
  return ask(`imports/${kind.id}/read`, "POST", { table, picks, ...context });
}

/** With `earlier`, the same rows are opened again, so what was picked for them still holds. */
export async function openImport(
  kind: Kind,
  context: Context,
  source: File | string,
  options: Partial<FileOptions> = {},
  earlier?: Import,
): Promise<Import> {
  const query = new URLSearchParams({
    file: source instanceof File ? source.name : "",
    // Excel chose the code page by the computer's language, whatever this page is shown in.
    options: JSON.stringify({ ...options, language: navigator.language }),
  });
  const opened = await ask<Table>(`imports/${kind.id}/open?${query}`, "POST", new Blob([source]));
  const moved = earlier && earlier.table.heading_row !== earlier.opened.heading_row;
  const table = moved ? { ...opened, heading_row: earlier.table.heading_row } : opened;
  const picks = earlier?.picks ?? NO_PICKS;
  return { source, options, opened, table, picks, result: await read(kind, table, picks, context) };
}

export async function upToDate(kind: Kind, context: Context, open: Import): Promise<Import> {
  if (!open.stale) return open;
  return { ...open, result: await read(kind, open.table, open.picks, context), stale: false };
}

export function usedRows({ result }: Import): Row[] {
  return result.rows.filter((row) => row.state === "used").map((row) => row.item);
}

/** Holds an import, and has the server read it again whenever it goes stale. */
export function useImport(kind: Kind, context: Context, onProblem: (problem: string) => void) {
  const [open, setOpen] = useState<Import | null>(null);
  const turn = useRef(Promise.resolve());
  useEffect(
    () => setOpen((now) => now && { ...now, stale: true }),
    [context.settings, context.replaces, language.value],
  );
  useEffect(() => {
    if (!open?.stale) return;
    let wanted = true;
    const readAgain = async () => {
      if (!wanted) return;
      const fresh = await upToDate(kind, context, open);
      setOpen((now) => (now === open ? fresh : now));
      onProblem("");
    };
    // One at a time, or typing in a long list would pile readings up on the server.
    const timer = setTimeout(() => {
      turn.current = turn.current.then(readAgain).catch((error: Error) => onProblem(error.message));
    }, TYPING_PAUSE_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [open]);
  return [open, setOpen] as const;
}
