import { type Signal, signal } from "@preact/signals";

/** A switch that this browser keeps from one lesson to the next. */
export function remembered(name: string): Signal<boolean> {
  const value = signal(localStorage.getItem(name) === "true");
  value.subscribe((on) => localStorage.setItem(name, String(on)));
  return value;
}
