import { signal } from "@preact/signals";
import type { Counting } from "../../protocol";

/** What the server last made of this device's fingers. */
export const counting = signal<Counting | null>(null);

/** The same for each lane at the front of the class, without the counts. */
export const laneHolds = signal<Counting[]>([]);
