import { effect, signal } from "@preact/signals";
import { room } from "../net/room";
import type { ThrowView } from "../protocol";
import { t } from "../text";
import { sideName } from "./Bout";

const lastThrow = signal<ThrowView | null>(null);

effect(() => {
  const view = room.view.value;
  if (view && view.scene.phase !== "podium") {
    lastThrow.value = view.stage?.kind === "rps" ? view.stage : null;
  }
});

/** Carries the last throw's standing over to the podium, which has only teams and points. */
export function Finale() {
  const { machine, duel } = lastThrow.value ?? {};
  if (duel?.champion) {
    return <p class="banner finale">{t("duel.champion", { name: sideName(duel.champion) })}</p>;
  }
  if (!machine) return null;
  const { wins, losses } = machine.so_far;
  const winner = wins === losses ? "nobody" : wins > losses ? "class" : "machine";
  return <p class="banner finale">{t(`rps.finale.${winner}`, { wins, losses })}</p>;
}
