import common from "../../text/en.json";
import microbit from "../../text/microbit.en.json";
import constants from "./constants.json";
import { language, wording } from "./language";
import { isolated, languageName, number } from "./locale";
import type { NextGame, Obstacle } from "./protocol";

const shared = { ...common, ...microbit };

/** What shared code says of the games, in their own words. The list of games checks it. */
export type GameText = Record<
  | `game.${NextGame["chosen"]["game"]}${"" | ".about"}`
  | `banks.${"title" | "printed"}`
  | Exclude<`refused.${Obstacle["code"]}`, keyof typeof shared>,
  string
>;

export const catalogue = shared as typeof shared & GameText;

export type TextKey = keyof typeof catalogue;

type Values = Record<string, string | number>;

/** For a key made from data, such as a stored outcome, which the catalogue may not have. */
export function lookUp(key: string): string | undefined {
  return wording.value.sentences[key];
}

function filled(sentence: string, values: Values): string {
  return sentence.replace(/\{(\w+)\}/g, (_, name: string) => {
    const value = values[name];
    return typeof value === "number" ? number(value) : isolated(String(value), sentence);
  });
}

/**
 * `t` and `counted` for a part of the catalogue. Importing its English file gives the keys their
 * types and tells the build that the page needs that part; the words come with the page.
 * Call them while drawing, and not while a module loads, since the language can change.
 */
export function translator<Part extends Record<string, string>>(_english: Part) {
  type Key = keyof Part & string;
  type Stem = { [Each in Key]: Each extends `${infer Start}_other` ? Start : never }[Key];

  const t = (key: Key, values: Values = {}): string => filled(lookUp(key) ?? key, values);
  const counted = (stem: Stem, count: number, values: Values = {}): string => {
    const form = `${stem}_${new Intl.PluralRules(language.value).select(count)}`;
    return t(lookUp(form) ? form : `${stem}_other`, { ...values, count });
  };
  return { t, counted };
}

export const { t, counted } = translator(catalogue);

export function refusalText({ code, limit }: Obstacle): string {
  return t(`refused.${code}`, { limit: limit ?? "" });
}

export function teamName(team: number): string {
  return t(`team.${constants.teams[team]}` as TextKey);
}

/** `easy.fr` is the French translation of the bundled bank `easy`. */
export function translatedBank(id: string): { bank: string; tag: string } | null {
  const [, bank, tag] = /^(\w+)\.([a-z]{2,3})$/.exec(id) ?? [];
  return bank && tag && lookUp(`bank.${bank}`) ? { bank, tag } : null;
}

/** A bundled bank's name is translated though its prompts may not be, so it says their language. */
export function bankName(id: string): string {
  const { bank, tag } = translatedBank(id) ?? { bank: id, tag: "en" };
  const name = lookUp(`bank.${bank}`);
  if (!name) return id;
  return tag === "en" && language.value === "en" ? name : `${name} (${languageName(tag)})`;
}

export function joinNames(names: string[]): string {
  return names.map((name) => isolated(name)).join(" & ");
}
