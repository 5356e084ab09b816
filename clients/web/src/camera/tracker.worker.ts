// Finds hands in pictures, off the page's thread. Only landmarks come back out.
import { HandLandmarker, type HandLandmarkerOptions } from "@mediapipe/tasks-vision";
import constants from "../constants.json";
import type { Files, FromTracker, Rest, ToTracker } from "./messages";
import { Tracker } from "./tracker";

type Delegate = "CPU" | "GPU";
type Models = Record<"full" | "lite", Uint8Array>;
declare const ModuleFactory: unknown;
declare function importScripts(url: string): void;

const FAST_ENOUGH_MS = 25;
const TRIAL_FRAMES = 3;
const FINDER: HandLandmarkerOptions = {
  runningMode: "IMAGE",
  numHands: 2,
  minHandDetectionConfidence: constants.tracking.least_score,
  minHandPresenceConfidence: constants.tracking.least_presence,
};
const FOLLOWER: HandLandmarkerOptions = {
  runningMode: "VIDEO",
  numHands: 1,
  minHandDetectionConfidence: constants.tracking.least_known_score,
  minHandPresenceConfidence: constants.tracking.least_presence,
};

const post = (message: FromTracker) => self.postMessage(message);

async function start({ wasm, model, rest }: Files, gl: WebGL2RenderingContext): Promise<void> {
  const create = creator(new Uint8Array(wasm));
  const starter = new Uint8Array(model);
  const exact = rest && exactModels(starter, rest);
  const first = exact?.full ?? starter;
  const [delegate, finder] = await fasterFinder((on) => create(on, FINDER, first), gl);
  let tracker = new Tracker(finder, await create(delegate, FOLLOWER, first));

  // Play does not wait for either of these, and goes on without them.
  const addLite = async (lite: Uint8Array) => {
    tracker.lite = await create(delegate, FOLLOWER, lite);
  };
  const leaveStarter = async ({ full, lite }: Models) => {
    const earlier = tracker;
    const finder = await create(delegate, FINDER, full);
    tracker = new Tracker(finder, await create(delegate, FOLLOWER, full));
    earlier.close();
    await addLite(lite);
  };

  self.onmessage = ({ data }: MessageEvent<ToTracker | Rest>) => {
    if ("rest" in data) return leaveStarter(exactModels(starter, data.rest)).catch(() => {});
    post({ type: "hands", ...tracker.track(data) });
    data.picture.close();
  };
  post({ type: "ready" });
  if (exact) await addLite(exact.lite).catch(() => {});
}

/** MediaPipe would fetch its loader and its wasm again for each landmarker, if it had to look. */
function creator(wasmBinary: Uint8Array) {
  try {
    importScripts("mediapipe-loader.js");
  } catch {
    post({ type: "fault", fault: "download" });
  }
  const loader = ModuleFactory;
  return (delegate: Delegate, job: HandLandmarkerOptions, modelAssetBuffer: Uint8Array) => {
    Object.assign(self, { ModuleFactory: loader, Module: { wasmBinary } });
    return HandLandmarker.createFromOptions(
      { wasmLoaderPath: "", wasmBinaryPath: "" },
      // Given no canvas, MediaPipe asks `document` for one in Chrome and Firefox on iOS.
      { baseOptions: { modelAssetBuffer, delegate }, canvas: new OffscreenCanvas(1, 1), ...job },
    );
  };
}

function exactModels(starter: Uint8Array, rest: ArrayBuffer): Models {
  const full = new Uint8Array(rest);
  full.set(starter.map((byte, at) => byte ^ (full[at] ?? 0)));
  return { full, lite: full.subarray(0, starter.length) };
}

/** The GPU is slower than the CPU on some machines, so it has to win a trial. */
async function fasterFinder(
  createFinder: (on: Delegate) => Promise<HandLandmarker>,
  gl: WebGL2RenderingContext,
): Promise<[Delegate, HandLandmarker]> {
  const onCpu = await createFinder("CPU");
  const cpuMs = isSoftware(gl) ? 0 : quickestSearchMs(onCpu);
  const onGpu = cpuMs > FAST_ENOUGH_MS ? await createFinder("GPU").catch(() => null) : null;
  if (onGpu && quickestSearchMs(onGpu) < cpuMs) {
    onCpu.close();
    return ["GPU", onGpu];
  }
  onGpu?.close();
  return ["CPU", onCpu];
}

function isSoftware(gl: WebGL2RenderingContext): boolean {
  const info = gl.getExtension("WEBGL_debug_renderer_info");
  const renderer = gl.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  return /swiftshader|llvmpipe|software|basic render/i.test(renderer);
}

function quickestSearchMs(finder: HandLandmarker): number {
  const blank = new ImageData(640, 480);
  const times = Array.from({ length: TRIAL_FRAMES }, () => {
    const began = performance.now();
    finder.detect(blank);
    return performance.now() - began;
  });
  return Math.min(...times);
}

const giveUp = () => post({ type: "fault", fault: "unknown" });
self.addEventListener("unhandledrejection", giveUp);
const gl = new OffscreenCanvas(1, 1).getContext("webgl2");
if (gl) self.onmessage = ({ data }: MessageEvent<Files>) => start(data, gl);
else post({ type: "fault", fault: "no_webgl" });
