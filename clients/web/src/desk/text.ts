import own from "../../../text/desk.en.json";
import { catalogue, lookUp, translator } from "../text";

export const { t, counted } = translator({ ...catalogue, ...own });

/** The log may hold games and outcomes of another release. Those are shown as they are stored. */
export function named(kind: "game" | "outcome" | "verdict", stored: string): string {
  return lookUp(`${kind}.${stored}`) ?? stored;
}
