import { batch, signal } from "@preact/signals";
import constants from "../constants.json";
import { receiveInk } from "../ink/strokes";
import type * as wire from "../protocol";
import { refusalText, t } from "../text";
import { announce } from "../ui/Toast";
import { ServerClock } from "./clock";
import { patched } from "./patches";

type Unversioned<Message> = Message extends unknown ? Omit<Message, "protocol" | "patches"> : never;
export type Greeting = Unversioned<
  wire.Join | wire.Resume | wire.ComeBack | wire.Watch | wire.Teach
>;

/** What a game sends by itself, between views. */
export type Cue = Exclude<
  wire.ServerMessage,
  {
    type:
      | "welcome"
      | "update"
      | "patch"
      | "invitation"
      | "board_line"
      | "pong"
      | "resync"
      | "refused"
      | "hands_chosen";
  }
>;

const UNANSWERED_PINGS = 2;
const QUICK_SAMPLES = 4;
const LONGEST_RETRY_MS = 4000;
const STALE_BACKLOG_BYTES = 8192;
const ANSWERED_BY_THE_PAGE: wire.Refused["code"][] = ["one_moment", "name_shared"];

/** The page's one connection to its room. It comes back by itself until it is refused for good. */
class Room {
  readonly view = signal<wire.Update["view"] | null>(null);
  readonly welcome = signal<wire.Welcome | null>(null);
  readonly invitation = signal<wire.Invitation | null>(null);
  readonly status = signal<"idle" | "connecting" | "open">("idle");
  readonly refusal = signal<wire.Refused | null>(null);
  readonly handsChosen = signal<wire.HandsChosen | null>(null);
  readonly clock = new ServerClock();
  code = "";
  onCue = (_cue: Cue) => {};
  onMicrobitLine = (_line: string) => {};

  private greeting: Greeting | null = null;
  /** Patches are made against this, without the cues that a game has added to `view`. */
  private viewAsSent: wire.Update["view"] | null = null;
  private socket: WebSocket | null = null;
  private timer = 0;
  private failures = 0;
  private checksSinceHeard = 0;
  private checksSincePing = 0;
  /** Moves that no later pong has yet shown to have arrived. The server counts a repeat once. */
  private unconfirmed: { act: wire.Act; sentMs: number }[] = [];

  constructor() {
    // A phone's clock may have stood still while its screen was off.
    document.addEventListener("visibilitychange", () => this.ping());
    window.addEventListener("offline", () => this.socket && this.retry());
  }

  enter(code: string, greeting: Greeting): void {
    this.code = code;
    this.greeting = greeting;
    this.refusal.value = null;
    this.connect();
  }

  exit(): void {
    this.hangUp();
    this.unconfirmed = [];
    batch(() => {
      this.status.value = "idle";
      this.view.value = this.welcome.value = null;
    });
  }

  send(command: wire.ClientMessage): void {
    if (this.status.peek() === "open") this.write(command);
    else announce(t("link.not_sent"));
  }

  control(what: wire.Control["do"]): void {
    this.send({ type: "control", do: what, round: null, phase: null });
  }

  /** Names what it is meant for, so that it cannot skip whatever came next. */
  skip({ round, phase }: wire.Scene): void {
    this.send({ type: "control", do: "skip", round: round?.id ?? null, phase });
  }

  use(tool: wire.Use["tool"]): void {
    this.send({ type: "use", tool });
  }

  practise(activity: wire.Practise["activity"] | null): void {
    this.use({ type: "practise", on: !!activity, activity: activity ?? "drawing" });
  }

  /** With a seat, the teacher acts for that lane at the front of the class. */
  act(action: wire.Act["action"], seat: number | null = null): void {
    const round = this.view.peek()?.scene.round?.id ?? 0;
    const act: wire.Act = { type: "act", round, action, seat };
    this.unconfirmed.push({ act, sentMs: performance.now() });
    if (this.status.peek() === "open") this.write(act);
  }

  /** Frames that the network cannot keep up with are dropped, since they would arrive stale. */
  stream(frame: BufferSource): void {
    const open = this.status.peek() === "open";
    if (open && this.socket && this.socket.bufferedAmount < STALE_BACKLOG_BYTES) {
      this.socket.send(frame);
    }
  }

  /** The time on the round's clock, which stands still in a pause. */
  roundMs(): number {
    const round = this.view.peek()?.scene.round;
    return round?.stopped_at_ms ?? this.clock.now() - (round?.origin_ms ?? 0);
  }

  private connect(): void {
    this.hangUp();
    this.status.value = "connecting";
    const url = new URL(`socket/${encodeURIComponent(this.code)}`, location.href);
    const socket = new WebSocket(url.href.replace(/^http/, "ws"));
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      this.resync();
      this.write({ ...this.greeting, protocol: constants.protocol, patches: true });
    };
    socket.onmessage = ({ data }) => {
      this.checksSinceHeard = 0;
      if (typeof data === "string") this.receive(JSON.parse(data));
      else receiveInk(data);
    };
    socket.onclose = () => this.retry();
    this.socket = socket;
    this.checksSinceHeard = 0;
    this.timer = window.setInterval(() => this.checkLink(), constants.checkLinkEveryMs);
  }

  private receive(message: wire.ServerMessage): void {
    switch (message.type) {
      case "welcome":
        this.onWelcome(message);
        break;
      case "update":
        this.view.value = this.viewAsSent = message.view;
        break;
      case "patch":
        this.view.value = this.viewAsSent = patched(this.viewAsSent, message.changes);
        break;
      case "invitation":
        this.invitation.value = message;
        break;
      case "board_line":
        this.onMicrobitLine(message.line);
        break;
      case "hands_chosen":
        this.handsChosen.value = message;
        break;
      case "pong":
        this.clock.learn(message);
        if (this.status.peek() === "open") {
          this.unconfirmed = this.unconfirmed.filter(({ sentMs }) => sentMs >= message.client_ms);
        }
        if (this.clock.sampleCount < QUICK_SAMPLES) this.ping();
        break;
      case "resync":
        this.resync();
        break;
      case "refused":
        this.refusal.value = message;
        if (message.final) this.exit();
        else if (!ANSWERED_BY_THE_PAGE.includes(message.code)) announce(refusalText(message));
        break;
      default:
        this.onCue(message);
    }
  }

  private onWelcome(welcome: wire.Welcome): void {
    if (welcome.seat && welcome.token) this.greeting = { type: "resume", token: welcome.token };
    this.failures = 0;
    for (const pending of this.unconfirmed) {
      pending.sentMs = performance.now();
      this.write(pending.act);
    }
    batch(() => {
      this.status.value = "open";
      this.welcome.value = welcome;
    });
  }

  /** Wi-Fi that has gone away closes nothing, so silence has to be noticed. */
  private checkLink(): void {
    const silentChecks = this.checksSinceHeard++;
    const clockIsOld = ++this.checksSincePing >= constants.checksBetweenPings;
    if (silentChecks > UNANSWERED_PINGS) this.retry();
    else if (silentChecks || clockIsOld || this.unconfirmed.length) this.ping();
  }

  private retry(): void {
    this.hangUp();
    this.status.value = "connecting";
    // Spread out, so that a whole class does not come back in the same instant.
    const waitMs = Math.min(LONGEST_RETRY_MS, 250 * 2 ** this.failures++) * (0.5 + Math.random());
    this.timer = window.setTimeout(() => this.connect(), waitMs);
  }

  private hangUp(): void {
    window.clearInterval(this.timer);
    if (this.socket) {
      this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
      this.socket.close();
      this.socket = null;
    }
  }

  private resync(): void {
    this.clock.forget();
    this.ping();
  }

  private ping(): void {
    this.checksSincePing = 0;
    this.write({ type: "ping", client_ms: performance.now() });
  }

  private write(message: object): void {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }
}

export const room = new Room();
