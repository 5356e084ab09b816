import { useEffect, useState } from "preact/hooks";
import { t } from "../text";
import { room } from "./roomConnection";

const UNREMARKABLE_WAIT_MS = 300;

/** What the page should be saying about the connection, if anything. */
export function useLinkNotice(): string {
  const view = room.view.value;
  const isWaiting = view?.scene.round?.stopped_at_ms != null && !view.scene.pause;
  const [hasWaited, setHasWaited] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setHasWaited(isWaiting), isWaiting ? UNREMARKABLE_WAIT_MS : 0);
    return () => clearTimeout(timer);
  }, [isWaiting]);

  if (!view) return "";
  if (room.status.value === "connecting") return t("link.reconnecting");
  if (room.stalled.value) return t(view.role === "player" ? "link.stalled.pupil" : "link.stalled");
  return isWaiting && hasWaited ? t("link.waiting_for_others") : "";
}
