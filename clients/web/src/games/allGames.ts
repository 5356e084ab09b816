// The one list of games. Whatever the protocol names and no game supplies fails the type check here.
import { type Cue, room } from "../net/roomConnection";
import type { Practise } from "../protocol";
import type { GameText } from "../text";
import airArt from "./air-art/parts";
import fingerMaths from "./finger-maths/parts";
import type * as part from "./gameParts";
import rps from "./rps/parts";

const LISTED = [airArt, rps, fingerMaths] as const;

type NamesIn<Game, Table extends string> =
  Game extends Record<Table, infer Own> ? keyof Own : never;

/** Its type says only which names are supplied. Each game has checked its own entries. */
function merged<Table extends keyof part.GameParts>(table: Table) {
  const entries = LISTED.map((game: part.GameParts) => game[table]);
  return Object.assign({}, ...entries) as Record<NamesIn<(typeof LISTED)[number], Table>, never>;
}

export const pupilStages: Record<part.Stage["kind"], part.PupilStage> = merged("pupilStages");
export const wallStages: Record<part.Stage["kind"], part.WallStage> = merged("wallStages");
export const setups: Record<part.Settings["game"], part.Setup> = merged("setups");
export const replays: Record<part.Settings["game"], part.Replay> = merged("replays");
export const finales: Record<part.Verdict["kind"], part.Finale> = merged("finales");
export const activities: Record<Practise["activity"], part.Activity> = merged("activities");

/** The log may hold a game of another release. */
export function promptText(game: string, logged: string): string {
  return replays[game as keyof typeof replays]?.promptText?.(logged) ?? logged;
}

const cues: Record<Cue["type"], (cue: Cue) => void> = merged("cues");
room.onCue = (cue) => cues[cue.type]?.(cue);
merged("text") satisfies GameText;
