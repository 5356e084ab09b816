// Importing this puts the camera at the game room's service.
import { effect } from "@preact/signals";
import { handsFrame } from "../net/frames";
import { room } from "../net/room";
import { camera } from "./camera";

camera.watcher = {
  order() {
    const view = room.view.peek();
    return view && view.role !== "screen" ? view.camera : null;
  },
  take(hands, width, height, capturedMs) {
    room.stream(handsFrame(hands, width, height, room.clock.now(capturedMs)));
  },
};

effect(() => {
  const on = camera.state.value === "on";
  if (room.status.value === "open" && room.welcome.value?.seat) room.send({ type: "camera", on });
  if (room.status.value === "idle") camera.stop(camera.fault.peek());
});
