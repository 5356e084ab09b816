// Numbers, dates, lists and people's own words, as the reader's language writes them.
import { language } from "./language";

// Sums, timers and number pads show these digits in every language.
const DIGITS = { numberingSystem: "latn" };
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

export function number(value: number, options?: Intl.NumberFormatOptions): string {
  const useGrouping = Math.abs(value) >= 10_000;
  return value.toLocaleString(language.value, { ...DIGITS, useGrouping, ...options });
}

export const signed = (value: number) => number(value, { signDisplay: "always" });

export const percent = (share: number) => number(share, { style: "percent" });

export function dateAndTime(iso: string): string {
  const style = { dateStyle: "medium", timeStyle: "short" } as const;
  return new Date(iso).toLocaleString(language.value, { ...DIGITS, ...style });
}

/** In the reader's language: "French", or "Französisch". */
export function languageName(tag: string): string {
  return new Intl.DisplayNames(language.value, { type: "language" }).of(tag) ?? tag;
}

/** Fences off a name or a guess where directions mix, so that it cannot reorder its line. */
export function isolated(words: string, line = ""): string {
  return RIGHT_TO_LEFT.test(words + line) ? `\u2068${words}\u2069` : words;
}

/** "Ana, Ben and Cy". */
export function listOf(items: string[]): string {
  return new Intl.ListFormat(language.value).format(items.map((item) => isolated(item)));
}
