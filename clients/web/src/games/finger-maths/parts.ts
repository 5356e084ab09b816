import type { GameParts } from "../gameParts";
import { counting, laneHolds } from "./counting";
import text from "./en.json";
import pupil from "./pupil";
import teacher from "./teacher";
import { t } from "./text";
import wall from "./wall";
import "./styles.css";

/** Only "show 3" has a word in it. */
function promptText(logged: string): string {
  const [verb, number = ""] = logged.split(" ");
  return verb === "show" ? t("maths.problem.show", { number }) : logged;
}

export default {
  text,
  ...pupil,
  ...wall,
  ...teacher,
  replays: { "finger-maths": { promptText } },
  cues: {
    counting: (cue) => (counting.value = cue),
    lane_holds: (cue) => (laneHolds.value = cue.lanes),
  },
  activities: {
    calculator: {
      icon: "🧮",
      pupilLabel: () => t("calculator.title"),
      teacherLabel: () => t("calculator.title"),
    },
  },
} satisfies GameParts;
