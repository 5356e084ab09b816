import type { GameParts } from "../gameParts";
import { keepCommitment } from "./commitment";
import desk from "./desk";
import text from "./en.json";
import { DuelFinale, MachineFinale } from "./Finale";
import pupil from "./pupil";
import teacher from "./teacher";
import wall from "./wall";
import "./styles.css";

export default {
  text,
  ...pupil,
  ...wall,
  ...teacher,
  ...desk,
  cues: { commitment: keepCommitment },
  finales: { rps: { Show: MachineFinale }, duel: { Show: DuelFinale, replacesPoints: true } },
} satisfies GameParts;
