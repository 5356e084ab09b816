// Finds hands in pictures, off the page's thread. Only landmarks come back out.
import { HandLandmarker, type HandLandmarkerOptions } from "@mediapipe/tasks-vision";
import constants from "../constants.json";
import { loadAssets } from "./assets";
import type { FromTracker, ToTracker } from "./messages";
import { Tracker } from "./tracker";

type Delegate = "CPU" | "GPU";
type Create = (
  on: Delegate,
  job: HandLandmarkerOptions,
  model?: Uint8Array,
) => Promise<HandLandmarker>;

const FILES = ["mediapipe.wasm", "hand_landmarker.task"];
const ZIP_END_BYTES = 22;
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

async function start(): Promise<void> {
  const gl = new OffscreenCanvas(1, 1).getContext("webgl2");
  if (!gl) return post({ type: "fault", fault: "no_webgl" });

  const onProgress = (fraction: number) => post({ type: "progress", fraction });
  const [wasm, model] = await loadAssets(FILES, onProgress).catch(() => []);
  if (!wasm || !model) return post({ type: "fault", fault: "download" });

  const create: Create = (delegate, job, modelAssetBuffer = model) => {
    Object.assign(self, { Module: { wasmBinary: wasm } }); // Or MediaPipe would fetch it again.
    const loader = new URL("mediapipe-loader.js", location.href).href;
    return HandLandmarker.createFromOptions(
      { wasmLoaderPath: loader, wasmBinaryPath: "" },
      // Given no canvas, MediaPipe asks `document` for one in Chrome and Firefox on iOS.
      { baseOptions: { modelAssetBuffer, delegate }, canvas: new OffscreenCanvas(1, 1), ...job },
    );
  };
  const [delegate, finder] = await fasterFinder(create, gl);
  const tracker = new Tracker(finder, await create(delegate, FOLLOWER));
  self.onmessage = ({ data }: MessageEvent<ToTracker>) => {
    post({ type: "hands", ...tracker.track(data) });
    data.picture.close();
  };
  post({ type: "ready" });

  // Play does not wait for this, and goes on without it.
  tracker.lite = await liteModel(model)
    .then((lite) => lite && create(delegate, FOLLOWER, lite))
    .catch(() => null);
}

/** The build makes it as a tail to add to our own full model, and it fits no other. */
async function liteModel(full: Uint8Array): Promise<Uint8Array | null> {
  const [tail = []] = await loadAssets(["lite.tail"]);
  const lite = new Uint8Array(full.length + tail.length);
  lite.set(full);
  lite.set(tail, full.length);
  const end = new DataView(lite.buffer, lite.length - ZIP_END_BYTES);
  const [listBytes, listStart] = [end.getUint32(12, true), end.getUint32(16, true)];
  return listStart + listBytes + ZIP_END_BYTES === lite.length ? lite : null;
}

/** The GPU is slower than the CPU on some machines, so it has to win a trial. */
async function fasterFinder(
  create: Create,
  gl: WebGL2RenderingContext,
): Promise<[Delegate, HandLandmarker]> {
  const onCpu = await create("CPU", FINDER);
  const cpuMs = isSoftware(gl) ? 0 : quickestSearchMs(onCpu);
  const onGpu = cpuMs > FAST_ENOUGH_MS ? await create("GPU", FINDER).catch(() => null) : null;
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
start();
