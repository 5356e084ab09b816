// Puts what a device needs to track hands into dist/. scripts/camera_files.py packs most of it.
import { copyFile, mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { transform } from "esbuild";

// package.json holds MediaPipe at 0.10.35, because releases from 1.0.0 report usage to Google.
const loader = "node_modules/@mediapipe/tasks-vision/wasm/vision_wasm_internal.js";

export async function buildCamera() {
  const { code } = await transform(await readFile(loader, "utf8"), { minify: true });
  await writeFile("dist/assets/mediapipe-loader.js", code);

  const packed = (await readdir(".hand-model")).filter((name) => name.endsWith(".xz"));
  if (!packed.length) console.warn("For cameras to work, first run scripts/camera_files.py.");
  await mkdir("dist/camera", { recursive: true });
  for (const name of packed) await copyFile(`.hand-model/${name}`, `dist/camera/${name}`);
}
