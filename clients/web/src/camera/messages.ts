export type CameraFault =
  "denied" | "busy" | "missing" | "no_webgl" | "download" | "unplugged" | "unknown";

export interface ToTracker {
  picture: ImageBitmap;
  hands: number;
}

export type FromTracker =
  | { type: "progress"; fraction: number }
  | { type: "ready" }
  | { type: "fault"; fault: CameraFault }
  | { type: "hands"; landmarks: Float32Array };
