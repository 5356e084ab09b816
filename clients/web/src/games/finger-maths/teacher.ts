import type { GameParts } from "../gameParts";
import { MathsFields } from "./Settings";
import { t } from "./text";

export default {
  setups: {
    "finger-maths": {
      icon: "🙌",
      Fields: MathsFields,
      roundsLabel: t("maths.problems"),
      forecast: ({ own_pace }, rounds) => (own_pace ? t("maths.own_pace") : rounds),
      skipLabel: (stage) =>
        stage.kind === "finger-maths" && stage.own_pace ? t("teacher.finish") : undefined,
    },
  },
} satisfies GameParts;
