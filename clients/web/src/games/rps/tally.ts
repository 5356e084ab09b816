import type { Tally } from "../../protocol";
import { t } from "./text";

export function anyThrown({ wins, draws, losses }: Tally): boolean {
  return wins + draws + losses > 0;
}

export function leader({ wins, losses }: Tally): "class" | "machine" | "nobody" {
  return wins === losses ? "nobody" : wins > losses ? "class" : "machine";
}

export function throwNews(tally: Tally): string {
  return t(anyThrown(tally) ? `rps.throw_to.${leader(tally)}` : "rps.nobody_threw");
}
