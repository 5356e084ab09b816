import { signal } from "@preact/signals";
import type { Counting } from "../../protocol";

/** What the server last made of this device's fingers. */
export const counting = signal<Counting | null>(null);
