import type { WrittenPrompt, WrittenPupil } from "../protocol";
import { ask } from "../teacher/api";
import { t } from "./text";

export type Row = Partial<WrittenPupil & WrittenPrompt>;

export interface Draft {
  name: string;
  rows: Row[];
  notes: string[];
}

/** Class lists and prompt banks differ only in their words and their columns. */
export interface Kind {
  id: "classes" | "banks";
  columns: [keyof Row, string][];
}

export const CLASSES: Kind = {
  id: "classes",
  columns: (["name", "team"] as const).map((key) => [key, t(`classes.column.${key}`)]),
};

export const BANKS: Kind = {
  id: "banks",
  columns: (["prompt", "other_answers", "key_words", "difficulty"] as const).map((key) => [
    key,
    t(`banks.column.${key}`),
  ]),
};

export function pathOf(kind: Kind, id?: string): string {
  return id ? `lists/${kind.id}/${encodeURIComponent(id)}` : `lists/${kind.id}`;
}

/** Has the server read a file or pasted text. It stores nothing. */
export function readList(kind: Kind, content: Blob, file = "", into = ""): Promise<Draft> {
  return ask(`${pathOf(kind)}/preview?${new URLSearchParams({ file, into })}`, "POST", content);
}

const classPath = (room: string) => `rooms/${encodeURIComponent(room)}/class`;

export async function needsNewLesson(room: string, id: string): Promise<boolean> {
  const path = `${classPath(room)}/preview`;
  return (await ask<{ new_lesson: boolean }>(path, "POST", { id })).new_lesson;
}

/** Gives the code of the room that has the class: another class starts a new lesson. */
export async function chooseClass(room: string, id: string | null): Promise<string> {
  return (await ask<{ code: string }>(classPath(room), "PUT", { id })).code;
}
