import { computed, effect, signal } from "@preact/signals";
import { room } from "../net/roomConnection";

/** Nobody touches the wall, or a device that is played by camera, so each would go to sleep. */
export function stayAwakeInRooms(): void {
  const visible = signal(!document.hidden);
  document.addEventListener("visibilitychange", () => (visible.value = !document.hidden));
  // Hiding the page ends its lock, so each return needs another.
  const wanted = computed(() => visible.value && room.view.value !== null);
  effect(() => {
    if (!wanted.value) return;
    // Plain HTTP has no wake lock, and a device that is saving its battery refuses one.
    const lock = navigator.wakeLock?.request("screen").catch(() => null);
    return () => void lock?.then((held) => held?.release());
  });
}
