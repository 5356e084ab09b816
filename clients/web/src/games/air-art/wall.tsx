import type { GameParts } from "../gameParts";
import { WallSketchpad, WallTurn } from "./WallTurn";
import "./wall.css";

export default {
  wallStages: {
    "air-art": { Show: ({ view, stage }) => <WallTurn view={view} turn={stage} /> },
    sketchpad: { Show: WallSketchpad },
  },
} satisfies GameParts;
