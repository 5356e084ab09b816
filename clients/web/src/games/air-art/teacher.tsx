import type { GameParts } from "../gameParts";
import { AirArtFields } from "./Settings";
import { TurnControls } from "./TurnControls";
import { t } from "./text";
import "./teacher.css";

export default {
  setups: {
    "air-art": {
      icon: "🎨",
      Fields: AirArtFields,
      forecast: ({ mode }, rounds) => (mode ? `${t(`art.mode.${mode}`)} · ${rounds}` : rounds),
      Controls: ({ view }) =>
        view.stage?.kind === "air-art" && <TurnControls view={view} turn={view.stage} />,
    },
  },
} satisfies GameParts;
