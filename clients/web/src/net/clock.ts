import { signal } from "@preact/signals";
import type { Pong } from "../protocol";

const SAMPLE_LIFE_MS = 90_000; // In which two clocks drift a few milliseconds apart.

/** The server's time, from whichever recent round trip was quickest. */
export class ServerClock {
  /** The latest round trip. */
  readonly tripMs = signal(0);
  private samples: { sentMs: number; tripMs: number; offsetMs: number }[] = [];
  private offsetMs = 0;

  get sampleCount(): number {
    return this.samples.length;
  }

  now(localMs = performance.now()): number {
    return localMs + this.offsetMs;
  }

  learn(pong: Pong): void {
    const tripMs = performance.now() - pong.client_ms;
    this.tripMs.value = tripMs;
    const offsetMs = pong.server_ms - (pong.client_ms + tripMs / 2);
    // A sample is right to within half its trip. One that cannot be is from before a sleep.
    const sound = this.samples.filter(
      (old) => Math.abs(old.offsetMs - offsetMs) <= old.tripMs + tripMs,
    );
    const fresh = sound.filter((old) => pong.client_ms - old.sentMs < SAMPLE_LIFE_MS);
    this.samples = [...fresh, { sentMs: pong.client_ms, tripMs, offsetMs }];
    this.offsetMs = this.samples.reduce((a, b) => (a.tripMs < b.tripMs ? a : b)).offsetMs;
  }

  forget(): void {
    this.samples = [];
  }
}
