import { pen } from "../../ink/pen";
import type { GameParts } from "../gameParts";
import { airPalette } from "./AirPalette";
import { addGuess } from "./addGuess";
import desk from "./desk";
import text from "./en.json";
import pupil from "./pupil";
import teacher from "./teacher";
import { t } from "./text";
import wall from "./wall";
import "./styles.css";

export default {
  text,
  ...pupil,
  ...wall,
  ...teacher,
  ...desk,
  cues: {
    guess_heard: addGuess,
    air_palette: (cue) => (airPalette.value = cue),
    pen_mapping: (cue) => (pen.mapping = cue),
  },
  activities: {
    drawing: {
      icon: "🎨",
      pupilLabel: () => t("pupil.practise"),
      teacherLabel: () => t("practice.free"),
    },
  },
} satisfies GameParts;
