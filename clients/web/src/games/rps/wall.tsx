import type { GameParts } from "../gameParts";
import { WallThrow } from "./WallThrow";

export default {
  wallStages: {
    rps: {
      Show: ({ view, stage }) => <WallThrow view={view} game={stage} />,
      isOpenEnded: ({ duel }) => !!duel?.knockout,
    },
  },
} satisfies GameParts;
