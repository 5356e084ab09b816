import type { GameParts } from "../gameParts";
import { Predictions } from "./Predictions";
import { DuelFields, MachineFields } from "./Settings";
import { t } from "./text";
import "./teacher.css";

export default {
  setups: {
    rps: {
      icon: "🤖",
      Fields: MachineFields,
      skipLabel: (stage) =>
        stage.kind === "rps" && stage.machine?.training ? t("teacher.skip_training") : undefined,
      panel: { title: t("figures.title"), Show: Predictions },
    },
    duel: { icon: "✌️", Fields: DuelFields, ignoresRounds: ({ format }) => format === "bracket" },
  },
} satisfies GameParts;
