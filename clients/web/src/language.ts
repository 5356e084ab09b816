// The language that this device reads. The server chooses it, and sends it inside the page.
import { computed, effect, signal } from "@preact/signals";

const YEAR_S = 365 * 24 * 60 * 60;

interface Wording {
  language: string;
  /** Every language on offer, under its own name for itself. */
  languageNames: Record<string, string>;
  sentences: Record<string, string>;
}

const wordingIn = (page: Document): Wording =>
  JSON.parse(page.getElementById("wording")?.textContent ?? "");

export const wording = signal(wordingIn(document));

/** A tag such as "de". Whatever reads `language.value` is drawn again when it changes. */
export const language = computed(() => wording.value.language);

/** Names the browser's tab, in whatever language is being read. */
export function keepTitle(title: () => string): void {
  effect(() => {
    document.title = title();
  });
}

function remember(): void {
  // biome-ignore lint/suspicious/noDocumentCookie: plain HTTP has no cookieStore.
  document.cookie = `language=${language.peek()}; max-age=${YEAR_S}; samesite=lax`;
}

// A link's choice is kept, and leaves the address so that a reload does not undo a later one.
const address = new URL(location.href);
if (address.searchParams.has("language")) {
  remember();
  address.searchParams.delete("language");
  history.replaceState(null, "", address);
}

/** Swaps the words without a reload, so the seat, the camera and whatever is typed all stay. */
async function takeWordingFrom(path: string): Promise<void> {
  const response = await fetch(path);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  wording.value = wordingIn(page);
  const { lang, dir } = page.documentElement;
  Object.assign(document.documentElement, { lang, dir });
}

export async function changeLanguage(tag: string): Promise<void> {
  await takeWordingFrom(`?language=${tag}`);
  remember();
}

// The browser's own language has changed. A page that is offline keeps its words.
addEventListener("languagechange", () => takeWordingFrom(location.pathname).catch(() => {}));
