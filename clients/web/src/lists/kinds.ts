import type { FunctionComponent } from "preact";
import constants from "../constants.json";
import { ask } from "../teacher/api";
import { lookUp } from "../text";
import { BankSettings, newBankSettings } from "./BankSettings";
import type { Settings, SettingsProps } from "./settings";

export type Row = Record<string, unknown>;

export interface Draft {
  name: string;
  rows: Row[];
  settings?: Settings;
}

/** Kinds of list differ only in their words, their columns and their settings. */
export interface Kind {
  id: "classes" | "banks";
  /** Of the editor, with the main one first. */
  columns: string[];
  /** What a column of a file can mean. */
  meanings: string[];
  settings?: { Controls: FunctionComponent<SettingsProps>; forNewList: () => Settings };
}

export const CLASSES: Kind = {
  id: "classes",
  columns: ["name", "team"],
  meanings: constants.listMeanings.classes,
};

export const BANKS: Kind = {
  id: "banks",
  columns: ["prompt", "other_answers", "key_words", "difficulty"],
  meanings: constants.listMeanings.banks,
  settings: { Controls: BankSettings, forNewList: newBankSettings },
};

export function columnName(kind: Kind, column: string): string {
  return lookUp(`${kind.id}.column.${column}`) ?? column;
}

export function pathOf(kind: Kind, id?: string): string {
  return id ? `lists/${kind.id}/${encodeURIComponent(id)}` : `lists/${kind.id}`;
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
