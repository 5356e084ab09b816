import { effect } from "@preact/signals";
import { switchCameraOn } from "../camera/CameraPanel";
import { resumeCable } from "../microbit/cable";
import { linkedRoom, linkSecrets, showRoomInAddress } from "../net/address";
import { room } from "../net/roomConnection";
import { joinNames, t } from "../text";
import { Notice, showPage } from "../ui/Page";
import { Join } from "./Join";
import { Seated } from "./Seated";
import { forgetSeat, saveSeat, seatOfThisTab } from "./seats";
import "../styles/pupil.css";

// Not "removed", which the teacher can undo.
const SEAT_IS_DEAD = ["seat_gone", "lesson_over"];

let token = "";
let resuming = false;

function resume(code: string, seatToken: string): void {
  [token, resuming] = [seatToken, true];
  room.enter(code, { type: "resume", token });
}

const carried = linkSecrets.get("seat");
const saved = seatOfThisTab();
if (carried) resume(linkedRoom, carried);
else if (saved && (!linkedRoom || saved.room === linkedRoom)) resume(saved.room, saved.token);
if (carried && linkSecrets.has("camera")) switchCameraOn();

effect(() => {
  const view = room.view.value;
  token = room.welcome.value?.token ?? token;
  if (view?.role !== "player") return;
  saveSeat({ room: room.code, token, name: joinNames(view.me.names) });
  if (location.hash || !location.search.endsWith(room.code)) showRoomInAddress(room.code);
});

effect(() => {
  const refusal = room.refusal.value;
  if (!refusal?.final) return;
  resuming = false;
  if (SEAT_IS_DEAD.includes(refusal.code)) forgetSeat(token);
});

resumeCable();
showPage(() => {
  const view = room.view.value;
  if (view?.role === "player") return <Seated view={view} />;
  return room.status.value !== "idle" && resuming ? (
    <Notice title={t("link.connecting")} />
  ) : (
    <Join />
  );
});
