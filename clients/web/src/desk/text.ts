import own from "../../../text/desk.en.json";
import { catalogue, translator } from "../text";

export const { t, counted } = translator(own);

/** The log may hold games and outcomes of another release. Those are shown as they are stored. */
export function named(kind: "game" | "outcome" | "verdict", stored: string): string {
  const key = `${kind}.${stored}`;
  return own[key as never] ?? catalogue[key as never] ?? stored;
}

export function dateAndTime(iso: string): string {
  return new Date(iso).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}
