/** What the page was opened with. Secrets ride in the fragment, which browsers never send. */
export const linkedRoom = new URLSearchParams(location.search).get("room")?.toUpperCase() ?? "";
export const linkSecrets = new URLSearchParams(location.hash.slice(1));

/** Leaves the room, and no secret, in the address bar, which may be on the wall. */
export function showRoomInAddress(code: string): void {
  history.replaceState(null, "", code ? `?room=${code}` : location.pathname);
}
