import type { ComponentChildren as Shown } from "preact";
import type { Cue } from "../net/roomConnection";
import type * as wire from "../protocol";
import type { Panel } from "../teacher/panel";

export type WallView = wire.ScreenView | wire.TeacherView;
export type Stage = NonNullable<wire.PlayerView["stage"]>;
export type Verdict = NonNullable<wire.PlayerView["verdict"]>;
export type Settings = wire.NextGame["chosen"];

/** What a game's folder adds to each of the pages' tables, under the protocol's own names. */
export interface GameParts {
  text?: Record<string, string>;
  pupilStages?: { [Each in Stage as Each["kind"]]?: PupilStage<Each> };
  wallStages?: { [Each in Stage as Each["kind"]]?: WallStage<Each> };
  setups?: { [Each in Settings as Each["game"]]?: Setup<Each> };
  replays?: { [Name in Settings["game"]]?: Replay };
  finales?: { [Each in Verdict as Each["kind"]]?: Finale<Each> };
  cues?: { [Each in Cue as Each["type"]]?: (cue: Each) => void };
  activities?: { [Name in wire.Practise["activity"]]?: Activity };
}

export interface PupilStage<Own = Stage> {
  Show(props: { view: wire.PlayerView; stage: Own }): Shown;
  hasSound?: boolean;
  /** Points that have been earned, and are not yet on the scoreboard. */
  pendingPoints?(stage: Own): number;
}

export interface WallStage<Own = Stage> {
  Show(props: { view: WallView; stage: Own }): Shown;
  /** Whether the number of rounds is unknown. */
  isOpenEnded?(stage: Own): boolean;
}

export interface FieldsProps<Own> {
  view: wire.TeacherView;
  next: wire.NextGame;
  settings: Own;
  /** Whether the game is being set up for one laptop, where settings for devices have no effect. */
  atFront: boolean;
  change(changes: Partial<Own>): void;
}

/** How the teacher chooses, sets and runs a game. */
export interface Setup<Own = Settings> {
  icon: string;
  Fields?(props: FieldsProps<Own>): Shown;
  roundsLabel?(): string;
  ignoresRounds?(settings: Own): boolean;
  /** Takes the place of `rounds` in the line that says what the game will be like. */
  forecast?(resolved: Own, rounds: string): string;
  Controls?(props: { view: wire.TeacherView }): Shown;
  skipLabel?(stage: Stage): string | undefined;
  /** Offered in the menu, and on the control bar during the game. */
  panel?: { title(): string; Show: Panel };
}

/** What the desk shows of a round, under the explanation that every game has. */
export interface Replay {
  Show?(props: { room: string; replay: wire.RoundReplay }): Shown;
  /** The round's prompt, unless this is given. */
  title?(): string;
  /** Puts a prompt into the reader's language, where the log has it in English. */
  promptText?(logged: string): string;
}

export interface Finale<Own = Verdict> {
  Show(props: { view: wire.PlayerView | WallView; verdict: Own }): Shown;
  replacesPoints?: boolean;
}

/** Something to do in the lobby. */
export interface Activity {
  icon: string;
  pupilLabel(): string;
  teacherLabel(): string;
}
