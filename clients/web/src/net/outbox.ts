import type * as wire from "../protocol";

const KEPT_FOR_MS = 10_000; // The server lets this much of a camera's stream through at once.

export interface Outgoing {
  message: wire.ClientMessage | BufferSource;
  /** When the pupil did it, on the server's clock. */
  madeMs: number;
}

interface Entry extends Outgoing {
  postedMs: number;
  /** How many had been written before it. */
  place: number;
}

/** Gets moves, tools and frames to the server once each and in order, whatever the link does. */
export class Outbox {
  private write: ((message: Outgoing["message"]) => void) | null = null;
  private waiting: Entry[] = [];
  private written: Entry[] = [];
  private count = 0;
  private holds = new Set<(outgoing: Outgoing) => boolean>();

  post(outgoing: Outgoing): void {
    this.waiting.push({ ...outgoing, postedMs: performance.now(), place: 0 });
    this.flush();
  }

  /** Keeps back whatever `applies` to, until the function that this returns is called. */
  hold(applies: (outgoing: Outgoing) => boolean): () => void {
    this.holds.add(applies);
    return () => {
      this.holds.delete(applies);
      this.flush();
    };
  }

  /** `received` is how many the server has had. If it cannot say, only a move is safe to repeat. */
  open(write: (message: Outgoing["message"]) => void, received: number | null): void {
    const lost = this.written.filter((each) =>
      received === null ? isMove(each) : each.place >= received,
    );
    this.waiting = [...lost, ...this.waiting];
    [this.write, this.written, this.count] = [write, [], received ?? 0];
    this.flush();
  }

  close(): void {
    this.write = null;
  }

  empty(): void {
    [this.waiting, this.written] = [[], []];
  }

  private flush(): void {
    const nowMs = performance.now();
    const isFresh = (entry: Entry) => nowMs - entry.postedMs < KEPT_FOR_MS;
    const due = this.waiting.filter((each) => isMove(each) || isFresh(each));
    this.waiting = [];
    for (const entry of due) {
      if (!this.write || [...this.holds].some((applies) => applies(entry))) {
        this.waiting.push(entry);
      } else {
        this.write(entry.message);
        this.written.push({ ...entry, place: this.count++ });
      }
    }
    // While a socket is open, it would have been given up by now if these had not got through.
    while (this.write && this.written[0] && !isFresh(this.written[0])) this.written.shift();
  }
}

/** The server counts a repeated move once, and refuses one that has come too late. */
function isMove({ message }: Outgoing): boolean {
  return "type" in message && message.type === "act";
}
