import common from "../../text/en.json";
import microbit from "../../text/microbit.en.json";
import constants from "./constants.json";
import type { NextGame, Obstacle } from "./protocol";

const shared = { ...common, ...microbit };

/** What shared code says of the games, in their own words. The list of games adds it. */
export type GameText = Record<
  | `game.${NextGame["chosen"]["game"]}${"" | ".about"}`
  | `banks.${"title" | "printed"}`
  | Exclude<`refused.${Obstacle["code"]}`, keyof typeof shared>,
  string
>;

export const catalogue = shared as typeof shared & GameText;

export type TextKey = keyof typeof catalogue;

/** `t` and `counted` for one part of the catalogue. A page loads only the parts that it shows. */
export function translator<Part extends Record<string, string>>(part: Part) {
  type Key = keyof Part & string;
  type Stem = { [Each in Key]: Each extends `${infer Start}.other` ? Start : never }[Key];
  const plurals = new Intl.PluralRules(document.documentElement.lang);

  const t = (key: Key, values: Record<string, string | number> = {}): string =>
    String(part[key]).replace(/\{(\w+)\}/g, (_, name: string) => String(values[name]));
  const counted = (stem: Stem, count: number): string => {
    const key = `${stem}.${plurals.select(count)}`;
    return t(key in part ? key : `${stem}.other`, { count });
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

export function bankName(bank: string): string {
  return catalogue[`bank.${bank}` as TextKey] ?? bank;
}

export function joinNames(names: string[]): string {
  return names.join(" & ");
}
