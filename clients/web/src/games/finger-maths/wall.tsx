import type { GameParts } from "../gameParts";
import { Calculator } from "./Calculator";
import { WallMaths } from "./WallMaths";

export default {
  wallStages: {
    "finger-maths": { Show: ({ view, stage }) => <WallMaths view={view} maths={stage} /> },
    calculator: { Show: Calculator },
  },
} satisfies GameParts;
