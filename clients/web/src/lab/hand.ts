import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { camera, PREVIEW_ORDER } from "../camera/camera";
import { handsFrame } from "../net/frames";
import type { HandMeasures, LiveHand } from "../protocol";
import { announce } from "../ui/Toast";
import { ask } from "./api";

const ORDER = { ...PREVIEW_ORDER, follow: 1 };

/** What Python made of the latest landmarks. */
export const measures = signal<HandMeasures | null>(null);

let asking = false;

camera.watcher = {
  order: () => ORDER,
  async take(hands, width, height, capturedMs) {
    if (asking || !(hands.landmarks.length || measures.peek())) return;
    asking = true;
    const frame = handsFrame(hands, width, height, capturedMs);
    const answer = await ask<LiveHand>("hand", "POST", frame).catch(({ message }) =>
      announce(message),
    );
    measures.value = (camera.state.peek() === "on" && answer?.measures) || null;
    asking = false;
  },
};

camera.state.subscribe(() => (measures.value = null));

/** The camera is never left running behind a panel that does not show it. */
export function useCameraWhileShown(): void {
  useEffect(() => () => camera.stop(), []);
}
