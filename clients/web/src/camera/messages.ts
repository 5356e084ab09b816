import type { Hands } from "../net/frames";
import type { CameraOrder, HandsChosen } from "../protocol";

export type CameraFault =
  "denied" | "busy" | "missing" | "no_webgl" | "download" | "unplugged" | "unknown";

/** By which the server knows how soon this device's camera is needed. */
export interface Seat {
  room: string;
  token: string;
}

export interface Progress {
  step: "waiting" | "downloading" | "reconnecting" | "starting";
  /** Of what the camera needs before it can start. */
  percent: number;
  ahead?: number;
}

/** scripts/camera_files.py says what each is. */
export interface Files {
  type: "files";
  wasm: ArrayBuffer;
  model: ArrayBuffer;
  rest?: ArrayBuffer;
}

/** For a tracker that started without it. */
export interface Rest {
  type: "rest";
  rest: ArrayBuffer;
}

export type FromDownload =
  { type: "progress"; progress: Progress } | { type: "fault"; fault: "download" } | Files | Rest;

export interface ToTracker {
  picture: ImageBitmap;
  /** By `performance.now`. */
  capturedMs: number;
  order: CameraOrder;
  cue: HandsChosen | null;
}

export type FromTracker =
  { type: "ready" } | { type: "fault"; fault: CameraFault } | ({ type: "hands" } & Hands);

/** To be moved to another thread, and not copied. */
export function buffersOf(message: FromDownload): ArrayBuffer[] {
  return Object.values(message).filter((value) => value instanceof ArrayBuffer);
}
