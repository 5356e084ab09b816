// Packs what a device downloads to track hands into dist/camera/.
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";

// package.json holds MediaPipe at 0.10.35, because releases from 1.0.0 report usage to Google.
export const mediapipe = "node_modules/@mediapipe/tasks-vision/wasm/vision_wasm_internal";

const sources = {
  "mediapipe.wasm": `${mediapipe}.wasm`,
  "hand_landmarker.task": ".hand-model/hand_landmarker.task",
  "lite.tail": ".hand-model/lite.tail",
};

export async function buildCamera() {
  await mkdir("dist/camera", { recursive: true });
  for (const [name, source] of Object.entries(sources)) {
    await writeFile(`dist/camera/${name}.gz`, gzipSync(await readFile(source)));
  }
}
