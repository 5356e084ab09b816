import { linkedRoom, linkSecrets, showRoomInAddress } from "../net/address";
import { room } from "../net/roomConnection";
import { refusalText, t } from "../text";
import { Notice, showPage } from "../ui/Page";
import { Wall } from "../wall/Wall";

const token = linkSecrets.get("screen") ?? sessionStorage.getItem("screen");
showRoomInAddress(linkedRoom);
if (token && linkedRoom) {
  sessionStorage.setItem("screen", token);
  room.enter(linkedRoom, { type: "watch", screen_token: token });
}

showPage(() => {
  const view = room.view.value;
  const refusal = room.refusal.value;
  if (view?.role === "screen") return <Wall view={view} />;
  if (room.status.value !== "idle") return <Notice title={t("link.connecting")} />;
  const explained = refusal && refusal.code !== "wrong_key";
  return <Notice title={explained ? refusalText(refusal) : t("wall.needs_link")} />;
});
