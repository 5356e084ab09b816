import type { Hands } from "../net/frames";

export type CameraFault =
  "denied" | "busy" | "missing" | "no_webgl" | "download" | "unplugged" | "unknown";

export interface ToTracker {
  picture: ImageBitmap;
  /** Null keeps the number being tracked, since changing it restarts the tracker. */
  hands: number | null;
  world: boolean;
}

export type FromTracker =
  | { type: "progress"; fraction: number }
  | { type: "ready" }
  | { type: "fault"; fault: CameraFault }
  | ({ type: "hands" } & Hands);
