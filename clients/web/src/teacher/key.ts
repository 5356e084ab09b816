// A browser is signed in as one teacher at a time, and a tab never changes hands without a link.
import { linkSecrets } from "../net/address";
import { t } from "../teachers/text";

const STORED_KEY = "teacher-key";
const TAB_MARK = "teacher-mark";

/** Enough to tell two keys apart, so that a reopened tab holds no key after a sign-out. */
const markOf = (key: string) => key.slice(0, 6);
const storedKey = () => localStorage.getItem(STORED_KEY) ?? "";

const linkedKey = linkSecrets.get("key");
const offeredKey = linkedKey || storedKey();
if (linkedKey || (offeredKey && !sessionStorage.getItem(TAB_MARK))) {
  sessionStorage.setItem(TAB_MARK, markOf(offeredKey));
}

/** This tab is one teacher's, and the browser is now signed in as another. */
const isDisplaced = !!offeredKey && markOf(offeredKey) !== sessionStorage.getItem(TAB_MARK);

/** Withheld on plain HTTP from the network, where anyone on the Wi-Fi could read it. */
export const teacherKey = isSecureContext && !isDisplaced ? offeredKey : "";

export function refuseIfDisplaced(): void {
  if (isDisplaced) throw new Error(t("staff.displaced"));
}

/** An old bookmark or a mistyped link must not take the place of a key that works. */
async function keepKey(): Promise<void> {
  if (storedKey()) {
    const headers = { authorization: `Bearer ${teacherKey}` };
    const response = await fetch("api/me", { headers }).catch(() => null);
    if (response?.status === 401) return;
  }
  localStorage.setItem(STORED_KEY, teacherKey);
}

export function forgetKey(): void {
  localStorage.removeItem(STORED_KEY);
  location.reload();
}

if (teacherKey && teacherKey !== storedKey()) keepKey();
// A new link to the page that is already open changes only its fragment, which loads nothing.
addEventListener("hashchange", () => location.hash.startsWith("#key=") && location.reload());
addEventListener("storage", ({ key }) => key === STORED_KEY && location.reload());
// A page that Back brings out of the browser's cache has missed those events.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted && storedKey() !== teacherKey) location.reload();
});
