import type { GameParts } from "../gameParts";
import { Calculator } from "./Calculator";
import { PupilMaths } from "./PupilMaths";

export default {
  pupilStages: {
    "finger-maths": {
      Show: ({ view, stage }) => <PupilMaths view={view} maths={stage} />,
      hasSound: true,
      // Practice is one long round, whose points reach the scoreboard only at its end.
      pendingPoints: ({ phase, mine }) => (phase === "revealed" ? 0 : (mine?.total ?? 0)),
    },
    calculator: { Show: Calculator },
  },
} satisfies GameParts;
