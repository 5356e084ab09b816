import { type Signal, signal } from "@preact/signals";

/** A switch that this browser keeps from one lesson to the next, or with `sessionStorage` this tab. */
export function remembered(name: string, storage = localStorage): Signal<boolean> {
  const value = signal(storage.getItem(name) === "true");
  value.subscribe((on) => storage.setItem(name, String(on)));
  return value;
}
