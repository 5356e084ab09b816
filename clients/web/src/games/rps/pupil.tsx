import type { GameParts } from "../gameParts";
import { PupilThrow } from "./PupilThrow";

export default {
  pupilStages: {
    rps: { Show: ({ view, stage }) => <PupilThrow view={view} game={stage} />, hasSound: true },
  },
} satisfies GameParts;
