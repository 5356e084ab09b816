import catalogue from "../../../text/desk.en.json";
import common from "../../../text/en.json";
import { translator } from "../text";

export const { t, counted } = translator(catalogue);

/** The log may hold games and outcomes of another release. Those are shown as they are stored. */
export function named(kind: "game" | "outcome" | "verdict", stored: string): string {
  const key = `${kind}.${stored}`;
  return (kind === "game" ? common : (catalogue as Record<string, string>))[key as never] ?? stored;
}

export function dateAndTime(iso: string): string {
  return new Date(iso).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}
