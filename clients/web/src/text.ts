import common from "../../text/en.json";
import microbit from "../../text/microbit.en.json";
import constants from "./constants.json";
import airArt from "./games/air-art/en.json";
import fingerMaths from "./games/finger-maths/en.json";
import rps from "./games/rps/en.json";
import type { Obstacle } from "./protocol";

const catalogue = { ...common, ...airArt, ...fingerMaths, ...microbit, ...rps };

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

export function joinNames(names: string[]): string {
  return names.join(" & ");
}
