import type { GameParts } from "../gameParts";
import { PupilSketchpad, PupilTurn } from "./PupilTurn";

export default {
  pupilStages: {
    "air-art": {
      Show: ({ view, stage }) => <PupilTurn key={view.scene.round?.id} view={view} turn={stage} />,
    },
    sketchpad: { Show: PupilSketchpad },
  },
} satisfies GameParts;
