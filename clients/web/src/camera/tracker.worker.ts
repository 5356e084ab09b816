// Finds hands in pictures, off the page's thread. Only landmarks come back out.
import { HandLandmarker, type HandLandmarkerOptions } from "@mediapipe/tasks-vision";
import constants from "../constants.json";
import { loadAssets } from "./assets";
import type { FromTracker, ToTracker } from "./messages";
import { Tracker } from "./tracker";

const FAST_ENOUGH_MS = 25;
const TRIAL_FRAMES = 3;
const FINDER: HandLandmarkerOptions = {
  runningMode: "IMAGE",
  numHands: 2,
  minHandDetectionConfidence: constants.tracking.least_score,
};
const FOLLOWER: HandLandmarkerOptions = {
  runningMode: "VIDEO",
  numHands: 1,
  minHandDetectionConfidence: constants.tracking.least_known_score,
};

const post = (message: FromTracker) => self.postMessage(message);

async function start(): Promise<void> {
  const gl = new OffscreenCanvas(1, 1).getContext("webgl2");
  if (!gl) return post({ type: "fault", fault: "no_webgl" });

  const assets = await loadAssets((fraction) => post({ type: "progress", fraction })).catch(
    () => null,
  );
  const [wasm, model] = assets ?? [];
  if (!wasm || !model) return post({ type: "fault", fault: "download" });

  const tracker = await fasterTracker(wasm, model, gl);
  self.onmessage = ({ data }: MessageEvent<ToTracker>) => {
    post({ type: "hands", ...tracker.track(data) });
    data.picture.close();
  };
  post({ type: "ready" });
}

/** The GPU is slower than the CPU on some machines, so it has to win a trial. */
async function fasterTracker(wasm: Uint8Array, model: Uint8Array, gl: WebGL2RenderingContext) {
  const create = (delegate: "CPU" | "GPU", job: HandLandmarkerOptions) => {
    Object.assign(self, { Module: { wasmBinary: wasm } }); // Or MediaPipe would fetch it again.
    const loader = new URL("mediapipe-loader.js", location.href).href;
    return HandLandmarker.createFromOptions(
      { wasmLoaderPath: loader, wasmBinaryPath: "" },
      { baseOptions: { modelAssetBuffer: model, delegate }, ...job },
    );
  };
  const onCpu = await create("CPU", FINDER);
  const cpuMs = isSoftware(gl) ? 0 : quickestSearchMs(onCpu);
  const onGpu = cpuMs > FAST_ENOUGH_MS ? await create("GPU", FINDER).catch(() => null) : null;
  if (onGpu && quickestSearchMs(onGpu) < cpuMs) {
    onCpu.close();
    return new Tracker(onGpu, await create("GPU", FOLLOWER));
  }
  onGpu?.close();
  return new Tracker(onCpu, await create("CPU", FOLLOWER));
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
