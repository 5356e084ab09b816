// Builds the pages into dist/. The package's build hook runs this once it has made the hand model.
import { existsSync } from "node:fs";
import { readdir, readFile, rm, writeFile } from "node:fs/promises";
import { parse } from "node:path";
import { build } from "esbuild";
import { buildCamera } from "./build-camera.mjs";
import { ENGLISH_PART, writePage } from "./build-pages.mjs";

// Naming pages builds only those, over an earlier build.
const named = process.argv.slice(2);
const everyPage = (await readdir("src")).filter((name) => existsSync(`src/${name}/main.tsx`));
const pages = named.length ? named : everyPage;

if (!named.length) await rm("dist", { recursive: true, force: true });

// A game keeps what only some pages show in files of these names. Other pages get them empty.
const pagesShowing = {
  pupil: ["pupil"],
  wall: ["screen", "teacher"],
  teacher: ["teacher"],
  desk: ["desk"],
};
const onlyPartsOf = (page) => ({
  name: "game-parts",
  setup({ onLoad }) {
    onLoad({ filter: /src[\\/]games[\\/][\w-]+[\\/]\w+\.tsx?$/ }, ({ path }) =>
      pagesShowing[parse(path).name]?.includes(page) === false
        ? { contents: "export default {}" }
        : null,
    );
  },
});

// Sentences come with the page, in its own language, so scripts carry none.
const noSentences = {
  name: "no-sentences",
  setup({ onLoad }) {
    onLoad({ filter: ENGLISH_PART }, () => ({ contents: "{}", loader: "json" }));
  },
};

const entries = {
  ...Object.fromEntries(pages.map((page) => [page, `src/${page}/main.tsx`])),
  tracker: "src/camera/tracker.worker.ts",
  download: "src/camera/download.worker.ts",
  icon: "src/icon.svg",
};
for (const [name, entry] of Object.entries(entries)) {
  const { metafile } = await build({
    entryPoints: { [name]: entry },
    outdir: "dist/assets",
    bundle: true,
    minify: true,
    target: ["chrome110", "firefox121", "safari16.4"],
    loader: { ".woff2": "file", ".svg": "copy" },
    logLevel: "warning",
    metafile: true,
    plugins: [onlyPartsOf(name), noSentences],
  });
  if (pages.includes(name)) await writePage(name, Object.keys(metafile.inputs));
}

if (named.length) process.exit();

await buildCamera();

const licences = {
  "MediaPipe and its hand models": ".hand-model/LICENSE",
  "Noble Hashes": "node_modules/@noble/hashes/LICENSE",
  Preact: "node_modules/preact/LICENSE",
  "Preact Signals": "node_modules/@preact/signals/LICENSE",
  "The Fredoka font": "node_modules/@fontsource/fredoka/LICENSE",
};
const notices = Object.entries(licences).map(
  async ([name, file]) => `===== ${name} =====\n\n${await readFile(file, "utf8")}`,
);
// Its package has no licence file.
notices.push(
  "===== xz-decompress =====\n\nBy Tim Perry and Steven Sanderson, under the MIT licence.",
);
await writeFile("dist/assets/NOTICES.txt", (await Promise.all(notices)).join("\n\n"));
