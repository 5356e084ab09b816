// Importing this puts the camera at the game room's service.
import { effect } from "@preact/signals";
import { pen } from "../ink/pen";
import { handsFrame, VALUES_IN_A_HAND } from "../net/frames";
import { room } from "../net/roomConnection";
import { camera } from "./camera";
import { FrameFilter } from "./frameFilter";

const filter = new FrameFilter();

function order() {
  const view = room.view.peek();
  return view && view.role !== "screen" ? view.camera : null;
}

/** The one that the server has said counts. */
function leadingHand(landmarks: Float32Array): Float32Array | null {
  const place = camera.chosen.peek()?.lanes[0]?.hands[0];
  return place === undefined ? null : landmarks.subarray(place * VALUES_IN_A_HAND);
}

camera.watcher = {
  order,
  take(hands, width, height, localMs) {
    const capturedMs = room.clock.now(localMs);
    const frame = { capturedMs, landmarks: hands.landmarks, aspect: width / height };
    const asked = order();
    if (!asked) return;
    const wanted = filter.passes(frame, asked, room.view.peek()?.scene.round?.origin_ms ?? 0);
    if (wanted) room.stream(handsFrame(hands, width, height, capturedMs), capturedMs);
    pen.followHand(leadingHand(hands.landmarks), capturedMs, wanted);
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
