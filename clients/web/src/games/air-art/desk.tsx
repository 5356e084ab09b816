import type { GameParts } from "../gameParts";
import { DrawingReplay } from "./DrawingReplay";
import "./desk.css";

export default {
  replays: {
    "air-art": { Show: (props) => <DrawingReplay key={props.replay.drawing?.artist} {...props} /> },
  },
} satisfies GameParts;
