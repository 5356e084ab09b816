// Importing this puts the camera at the game room's service.
import { effect } from "@preact/signals";
import { handsFrame } from "../net/frames";
import { room } from "../net/room";
import { camera } from "./camera";

let sentMs = -Infinity;

function order() {
  const view = room.view.peek();
  return view && view.role !== "screen" ? view.camera : null;
}

/** The server may ask for fewer frames in some spans of a round, and none before the first. */
function isWanted(capturedMs: number): boolean {
  const spans = order()?.spans ?? [];
  const atMs = room.roundMs() - (performance.now() - capturedMs);
  const span = spans.findLast(([fromMs]) => Number(fromMs) <= atMs);
  return span ? capturedMs - sentMs >= Number(span[1]) : !spans.length;
}

camera.watcher = {
  order,
  take(hands, width, height, capturedMs) {
    if (!isWanted(capturedMs)) return;
    sentMs = capturedMs;
    room.stream(handsFrame(hands, width, height, room.clock.now(capturedMs)));
  },
};

effect(() => {
  const on = camera.state.value === "on";
  if (room.status.value === "open" && room.welcome.value?.seat) room.send({ type: "camera", on });
  if (room.status.value === "idle") camera.stop(camera.fault.peek());
});
