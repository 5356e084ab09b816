import catalogue from "../../text/en.json";
import constants from "./constants.json";
import type { Obstacle } from "./protocol";

export type TextKey = keyof typeof catalogue;

export function t(key: TextKey, values: Record<string, string | number> = {}): string {
  return catalogue[key].replace(/\{(\w+)\}/g, (_, name: string) => String(values[name]));
}

type Counted = { [Key in TextKey]: Key extends `${infer Stem}.other` ? Stem : never }[TextKey];

const plurals = new Intl.PluralRules(document.documentElement.lang);

export function counted(stem: Counted, count: number): string {
  const key = `${stem}.${plurals.select(count)}`;
  return t(key in catalogue ? (key as TextKey) : `${stem}.other`, { count });
}

export function refusalText({ code, limit }: Obstacle): string {
  return t(`refused.${code}`, { limit: limit ?? "" });
}

export function teamName(team: number): string {
  return t(`team.${constants.teams[team]}` as TextKey);
}

export function joinNames(names: string[]): string {
  return names.join(" & ");
}
