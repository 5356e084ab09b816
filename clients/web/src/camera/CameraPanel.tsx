import { effect, signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { room } from "../net/roomConnection";
import { remembered } from "../ui/remembered";
import { CameraBox } from "./CameraBox";
import { camera } from "./camera";
import { Guide } from "./Guide";
import { SecureStep } from "./SecureStep";
import "./inRoom";

const guideSeen = remembered("guide-seen");
export const explainingHttps = signal(false);

effect(() => {
  const { seat, token } = room.welcome.value ?? {};
  if (seat && token && token !== camera.seat.peek()?.token) {
    camera.seat.value = { room: room.code, token };
  }
});

export function switchCameraOn(): void {
  if (isSecureContext) camera.start();
  else explainingHttps.value = true;
}

interface Props {
  /** Whether a first use opens the guide to drawing. */
  guided?: boolean;
  /** Shown over the picture, in place of whether a hand is seen. */
  children?: ComponentChildren;
}

/** The camera, as a game shows it. */
export function CameraPanel({ guided = true, children }: Props) {
  return (
    <>
      <CameraBox onStart={switchCameraOn}>{children}</CameraBox>
      {guided && camera.stream.value && !guideSeen.value && <Guide onClose={closeGuide} />}
      {explainingHttps.value && <SecureStep onClose={() => (explainingHttps.value = false)} />}
    </>
  );
}

function closeGuide(): void {
  guideSeen.value = true;
}
