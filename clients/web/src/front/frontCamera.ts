// The camera that films the lanes is on from the set-up until the podium is left.
import { computed, effect, signal } from "@preact/signals";
import { camera } from "../camera/camera";
import { room } from "../net/roomConnection";
import { remembered } from "../ui/remembered";
import "../camera/inRoom";

const CHOSEN_CAMERA = "front-camera";

/** Whether the set-up for one laptop is open. */
export const settingUp = signal(false);
/** Only the tab that was asked to films, so that a teacher's phone does not join in. */
export const filmsHere = remembered("films-here", sessionStorage);

const needed = computed(() => settingUp.value || !!room.view.value?.scene.front?.camera);

export async function listCameras(): Promise<MediaDeviceInfo[]> {
  const devices = await navigator.mediaDevices.enumerateDevices();
  return devices.filter(({ kind, deviceId }) => kind === "videoinput" && deviceId);
}

/** With the camera that was last chosen, if it is still plugged in. */
export async function startFilming(): Promise<void> {
  filmsHere.value = true;
  const chosen = localStorage.getItem(CHOSEN_CAMERA);
  const found = (await listCameras()).find(({ deviceId }) => deviceId === chosen);
  if (filmsHere.peek()) await camera.start(found?.deviceId);
}

export function chooseCamera(deviceId: string): void {
  localStorage.setItem(CHOSEN_CAMERA, deviceId);
  startFilming();
}

export function openSetUp(): void {
  settingUp.value = true;
  startFilming();
}

/** Brings the camera back after a reload, and turns it off when nothing needs it. */
export function keepCameraInStep(): void {
  const entered = computed(() => !!room.view.value);
  effect(() => {
    if (!entered.value) return;
    const isNeeded = needed.value;
    if (!filmsHere.peek()) return;
    if (!isNeeded) {
      filmsHere.value = false;
      camera.stop();
    } else if (!settingUp.peek()) startFilming();
  });
}
