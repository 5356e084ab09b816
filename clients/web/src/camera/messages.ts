import type { Hands } from "../net/frames";
import type { CameraOrder, HandsChosen } from "../protocol";

export type CameraFault =
  "denied" | "busy" | "missing" | "no_webgl" | "download" | "unplugged" | "unknown";

export interface ToTracker {
  picture: ImageBitmap;
  /** By `performance.now`. */
  capturedMs: number;
  order: CameraOrder;
  cue: HandsChosen | null;
}

export type FromTracker =
  | { type: "progress"; fraction: number }
  | { type: "ready" }
  | { type: "fault"; fault: CameraFault }
  | ({ type: "hands" } & Hands);
