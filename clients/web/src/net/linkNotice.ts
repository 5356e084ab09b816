import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { t } from "../text";
import { room } from "./roomConnection";

const UNREMARKABLE_WAIT_MS = 300;

const gameIsWaiting = signal(false);

/** For a game that waits for slow connections without stopping the round's clock. */
export function useWaitingForOthers(isWaiting: boolean): void {
  useEffect(() => {
    gameIsWaiting.value = isWaiting;
    return () => (gameIsWaiting.value = false);
  }, [isWaiting]);
}

/** What the page should be saying about the connection, if anything. */
export function useLinkNotice(): string {
  const view = room.view.value;
  const isStopped = view?.scene.round?.stopped_at_ms != null;
  const isWaiting = (isStopped || gameIsWaiting.value) && !view?.scene.pause;
  const [hasWaited, setHasWaited] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setHasWaited(isWaiting), isWaiting ? UNREMARKABLE_WAIT_MS : 0);
    return () => clearTimeout(timer);
  }, [isWaiting]);

  if (!view) return "";
  if (room.stalled.value) {
    const state = room.status.value === "open" ? "stalled" : "reconnecting";
    return t(view.role === "player" ? `link.${state}.pupil` : `link.${state}`);
  }
  return isWaiting && hasWaited ? t("link.waiting_for_others") : "";
}
