// Importing this puts the camera at the game room's service.
import { effect } from "@preact/signals";
import { handsFrame } from "../net/frames";
import { room } from "../net/roomConnection";
import { camera } from "./camera";
import { FrameFilter } from "./frameFilter";

const filter = new FrameFilter();

function order() {
  const view = room.view.peek();
  return view && view.role !== "screen" ? view.camera : null;
}

camera.watcher = {
  order,
  take(hands, width, height, localMs) {
    const capturedMs = room.clock.now(localMs);
    const frame = { capturedMs, landmarks: hands.landmarks, aspect: width / height };
    const asked = order();
    if (asked && filter.passes(frame, asked, room.view.peek()?.scene.round?.origin_ms ?? 0)) {
      room.stream(handsFrame(hands, width, height, capturedMs), capturedMs);
    }
  },
};

effect(() => {
  camera.cue.value = room.view.value && order() && room.handsChosen.value;
});

effect(() => {
  const on = camera.state.value === "on";
  if (room.status.value === "open" && room.welcome.value?.seat) room.send({ type: "camera", on });
  if (room.status.value === "idle") camera.stop(camera.fault.peek());
});
