// This device's side of the cutoff. It gives away no tap, and no later frame, until it holds the
// machine's commitment. So it can vouch for itself that the machine chose first.
import { effect, signal } from "@preact/signals";
import { camera } from "../../camera/camera";
import type { Outgoing } from "../../net/outbox";
import { room } from "../../net/roomConnection";
import type { AllSent, ThrowView } from "../../protocol";
import { commitment } from "./commitment";
import type { Move } from "./moves";

const LOOK_EVERY_MS = 50;
/** By then the throw has usually closed, and there is no need to say anything. */
const SAY_END_AFTER_MS = 300;

export class GuardedThrow {
  /** Shown at once, though it may be held back or on its way. */
  readonly picked = signal<Move | null>(null);
  /** Whether the commitment came while the machine's move was still hidden. */
  sealedInTime = false;
  /** Not if a micro:bit made the move, or a page that was here before a reload. */
  private guardsMove: boolean;
  private filmedPastCutoff = false;
  private readonly said = new Set<AllSent["until"]>();
  private release: (() => void) | null = null;
  private readonly timer = window.setInterval(() => this.follow(), LOOK_EVERY_MS);

  constructor(
    readonly round: number,
    private game: ThrowView,
  ) {
    // In a duel nothing is predicted, and any commitment comes before the round does.
    if (game.machine) this.release = room.outbox.hold((outgoing) => this.showsMove(outgoing));
    const isInTime = room.roundMs() < game.schedule.cutoff_ms;
    this.guardsMove = isInTime && (!!game.machine || this.isSealed);
  }

  /** Whether the move was made on this page, and all sign of it was sent after the commitment. */
  get vouches(): boolean {
    return this.sealedInTime && this.guardsMove && (!!this.picked.peek() || this.filmedPastCutoff);
  }

  tap(move: Move): void {
    const made_ms = Math.round(room.roundMs());
    this.picked.value = move;
    room.act({ type: "throw", move, made_ms, input: "touch" });
    this.follow(this.game, made_ms < this.game.schedule.cutoff_ms);
  }

  /** A tap that is still held back cannot be what the server refused. */
  forgetRefusedTap(): void {
    if (!this.release) this.picked.value = null;
  }

  follow(game = this.game, tapped = false): void {
    this.game = game;
    this.sealedInTime ||= this.isSealed && game.phase !== "revealed";
    if (this.isSealed) this.letGo();
    if (game.phase === "revealed") this.stop();
    if (game.phase !== "throwing" || room.view.peek()?.scene.pause) return;
    if (game.mine?.locked && !this.picked.peek()) this.guardsMove = false;
    const trackedMs = room.clock.now(camera.trackedUntilMs.peek()) - originMs();
    this.filmedPastCutoff ||= trackedMs >= game.schedule.cutoff_ms;
    if (tapped || this.hasSentAllToCutoff()) this.say("cutoff", tapped);
    const isOver = room.roundMs() >= game.schedule.end_ms + SAY_END_AFTER_MS;
    if (isOver && !this.release && !this.picked.peek()) this.say("end", false);
  }

  stop(): void {
    window.clearInterval(this.timer);
    this.letGo();
  }

  private letGo(): void {
    this.release?.();
    this.release = null;
  }

  private get isSealed(): boolean {
    return commitment.peek()?.round === this.round;
  }

  private showsMove({ message, madeMs }: Outgoing): boolean {
    if ("type" in message) return message.type === "act" && message.action.type === "throw";
    return madeMs - originMs() >= this.game.schedule.cutoff_ms;
  }

  /** A picture taken before the cutoff can still be in the tracker after it. */
  private hasSentAllToCutoff(): boolean {
    const { beats_ms, cutoff_ms } = this.game.schedule;
    const state = camera.state.peek();
    if (state === "on") return this.filmedPastCutoff;
    return room.roundMs() >= (state === "off" ? (beats_ms[0] ?? 0) : cutoff_ms);
  }

  private say(until: AllSent["until"], tapped: boolean): void {
    if (this.said.has(until)) return;
    this.said.add(until);
    room.act({ type: "all_sent", until, tapped });
  }
}

function originMs(): number {
  return room.view.peek()?.scene.round?.origin_ms ?? 0;
}

/** The throw that is on the page, if this pupil is in it. */
export const guarded = signal<GuardedThrow | null>(null);

effect(() => {
  const view = room.view.value;
  const game = view?.stage?.kind === "rps" && view.stage.mine ? view.stage : null;
  const round = game && view?.scene.round?.id;
  if (round !== guarded.peek()?.round) {
    guarded.peek()?.stop();
    guarded.value = game && round ? new GuardedThrow(round, game) : null;
  }
  if (game) guarded.peek()?.follow(game);
});

commitment.subscribe(() => guarded.peek()?.follow());
camera.trackedUntilMs.subscribe(() => guarded.peek()?.follow());
room.on("pulse", () => guarded.peek()?.follow()); // A hidden tab's timers all but stop.
room.refusal.subscribe(() => guarded.peek()?.forgetRefusedTap());
