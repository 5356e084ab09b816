import { signal } from "@preact/signals";
import type { LessonEntry } from "../protocol";

export const EVERYTHING = {
  simulated: false,
  class: "",
  game: "",
  pupil: "",
  since: "",
  until: "",
};
export type Filter = typeof EVERYTHING;

/** Kept out of the address, which goes into the browser's history and can hold no name. */
export const filter = signal(EVERYTHING);

export function narrow(changes: Partial<Filter>): void {
  filter.value = { ...filter.value, ...changes };
}

export function matches(lesson: LessonEntry, { game, pupil, since, until }: Filter): boolean {
  return (
    (!game || lesson.games.includes(game)) &&
    (!pupil || lesson.pupils.some(({ key }) => key === pupil)) &&
    lesson.day >= since &&
    (!until || lesson.day <= until)
  );
}

export type Pupils = Map<string, { name: string; className: string }>;
