// Finds hands in pictures, off the page's thread. Only landmarks come back out.
import { HandLandmarker, type Landmark } from "@mediapipe/tasks-vision";
import { loadAssets } from "./assets";
import type { FromTracker, ToTracker } from "./messages";

const FAST_ENOUGH_MS = 25;
const TRIAL_FRAMES = 3;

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
  let tracking = 1;
  self.onmessage = async ({ data: { picture, hands, world } }: MessageEvent<ToTracker>) => {
    if (hands && hands !== tracking) await tracker.setOptions({ numHands: hands });
    tracking = hands ?? tracking;
    const { landmarks, worldLandmarks } = tracker.detectForVideo(picture, nextTimestamp());
    picture.close();
    post({ type: "hands", landmarks: flat(landmarks), world: flat(world ? worldLandmarks : []) });
  };
  post({ type: "ready" });
}

function flat(hands: Landmark[][]): Float32Array {
  return Float32Array.from(hands.flat().flatMap(({ x, y, z }) => [x, y, z]));
}

/** The GPU is slower than the CPU on some machines, so it has to win a trial. */
async function fasterTracker(wasm: Uint8Array, model: Uint8Array, gl: WebGL2RenderingContext) {
  const create = (delegate: "CPU" | "GPU") => {
    Object.assign(self, { Module: { wasmBinary: wasm } }); // Or MediaPipe would fetch it again.
    const loader = new URL("mediapipe-loader.js", location.href).href;
    return HandLandmarker.createFromOptions(
      { wasmLoaderPath: loader, wasmBinaryPath: "" },
      { baseOptions: { modelAssetBuffer: model, delegate }, runningMode: "VIDEO", numHands: 1 },
    );
  };
  const onCpu = await create("CPU");
  if (isSoftware(gl)) return onCpu;
  const cpuMs = quickestFrameMs(onCpu);
  const onGpu = cpuMs > FAST_ENOUGH_MS ? await create("GPU").catch(() => null) : null;
  if (!onGpu) return onCpu;
  const [winner, loser] = quickestFrameMs(onGpu) < cpuMs ? [onGpu, onCpu] : [onCpu, onGpu];
  loser.close();
  return winner;
}

function isSoftware(gl: WebGL2RenderingContext): boolean {
  const info = gl.getExtension("WEBGL_debug_renderer_info");
  const renderer = gl.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  return /swiftshader|llvmpipe|software|basic render/i.test(renderer);
}

function quickestFrameMs(tracker: HandLandmarker): number {
  const blank = new ImageData(640, 480);
  const times = Array.from({ length: TRIAL_FRAMES }, () => {
    const began = performance.now();
    tracker.detectForVideo(blank, nextTimestamp());
    return performance.now() - began;
  });
  return Math.min(...times);
}

let timestamp = 0;

/** MediaPipe refuses a time that is not later than the last. */
function nextTimestamp(): number {
  timestamp = Math.max(timestamp + 1, Math.round(performance.now()));
  return timestamp;
}

const giveUp = () => post({ type: "fault", fault: "unknown" });
self.addEventListener("unhandledrejection", giveUp);
start();
