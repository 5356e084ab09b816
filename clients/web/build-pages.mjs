// Writes each page once for each language, with the sentences that it needs inside it.
import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";

export const ENGLISH_PART = /\ben\.json$/;

const read = async (file) => (existsSync(file) ? JSON.parse(await readFile(file, "utf8")) : {});

const languageNames = {};
for (const file of await readdir("../text")) {
  const [, tag] = file.match(/^([\w-]+)\.json$/) ?? [];
  if (tag) languageNames[tag] = (await read(`../text/${file}`))["language.name"];
}

/** Whatever is not yet translated stays in English. */
async function sentencesIn(language, englishParts) {
  const translatedParts = englishParts.map((file) =>
    file.replace(ENGLISH_PART, `${language}.json`),
  );
  const parts = await Promise.all([...englishParts, ...translatedParts].map(read));
  return Object.fromEntries(parts.flatMap(Object.entries).filter(([, sentence]) => sentence));
}

/** `inputs` are the files that went into the page's script. */
export async function writePage(page, inputs) {
  const template = await readFile("src/page.html", "utf8");
  const englishParts = inputs.filter((file) => ENGLISH_PART.test(file));
  for (const language of Object.keys(languageNames)) {
    const sentences = await sentencesIn(language, englishParts);
    const wording = JSON.stringify({ language, languageNames, sentences });
    const { direction } = new Intl.Locale(language).getTextInfo();
    const html = template
      .replaceAll("{page}", page)
      .replace('lang="en"', `lang="${language}" dir="${direction}"`)
      .replace("{}", () => wording.replaceAll("<", "\\u003c"));
    await mkdir(`dist/pages/${language}`, { recursive: true });
    await writeFile(`dist/pages/${language}/${page}.html`, html);
  }
}
