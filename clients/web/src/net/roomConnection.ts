import { batch, computed, signal } from "@preact/signals";
import constants from "../constants.json";
import { receiveInk } from "../ink/strokes";
import { language } from "../language";
import type * as wire from "../protocol";
import { refusalText, t } from "../text";
import { announce } from "../ui/Toast";
import { ServerClock } from "./clock";
import { Link } from "./link";
import { Outbox } from "./outbox";
import { patched } from "./patches";

type Chosen<Message> = Message extends unknown
  ? Omit<Message, "protocol" | "language" | "patches" | "page">
  : never;
export type Greeting = Chosen<wire.Join | wire.Resume | wire.ComeBack | wire.Watch | wire.Teach>;

type MessageType = wire.ServerMessage["type"];
type Message<Type extends MessageType> = Extract<wire.ServerMessage, { type: Type }>;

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
      | "pulse"
      | "resync"
      | "refused"
      | "hands_chosen";
  }
>;

const QUICK_SAMPLES = 4;
/** For this long after a stall, the server is still answering what the stall held up. */
const CATCHING_UP_MS = 1500;
const HOPELESS_BACKLOG_BYTES = 65_536;
const ANSWERED_BY_THE_PAGE: wire.Refused["code"][] = ["one_moment", "name_shared"];

/** The page's one connection to its room. It comes back by itself until it is refused for good. */
class Room {
  readonly view = signal<wire.Update["view"] | null>(null);
  readonly welcome = signal<wire.Welcome | null>(null);
  readonly invitation = signal<wire.Invitation | null>(null);
  readonly status = signal<"idle" | "connecting" | "open">("idle");
  /** Nothing is getting through, whether or not the socket is still open. */
  readonly stalled = computed(() => this.status.value !== "open" || this.link.stalled.value);
  readonly refusal = signal<wire.Refused | null>(null);
  readonly handsChosen = signal<wire.HandsChosen | null>(null);
  readonly clock = new ServerClock();
  readonly outbox = new Outbox();
  code = "";
  /** Takes each message for which nothing is listening. */
  onCue = (_cue: Cue) => {};
  onMicrobitLine = (_line: string) => {};

  private greeting: Greeting | null = null;
  private page = "";
  private caughtUpMs = 0;
  /** Patches are made against this, without the cues that a game has added to `view`. */
  private viewAsSent: wire.Update["view"] | null = null;
  private listeners: { [Type in MessageType]?: ((message: never) => void)[] } = {};
  private readonly link = new Link({
    onOpen: () => {
      this.resync();
      this.link.write({
        ...this.greeting,
        protocol: constants.protocol,
        language: language.peek(),
        patches: true,
        page: this.page,
      });
    },
    onMessage: (data) =>
      typeof data === "string" ? this.receive(JSON.parse(data)) : receiveInk(data),
    onLost: () => {
      this.outbox.close();
      this.status.value = "connecting";
    },
  });

  constructor() {
    this.on("welcome", (welcome) => this.onWelcome(welcome));
    this.on("update", ({ view }) => (this.view.value = this.viewAsSent = view));
    this.on("patch", ({ changes }) => {
      this.view.value = this.viewAsSent = patched(this.viewAsSent, changes);
    });
    this.on("invitation", (invitation) => (this.invitation.value = invitation));
    this.on("board_line", ({ line }) => this.onMicrobitLine(line));
    this.on("hands_chosen", (chosen) => (this.handsChosen.value = chosen));
    this.on("refused", (refused) => this.onRefused(refused));
    this.on("resync", () => this.resync());
    this.on("pulse", ({ asked_ms }) => {
      if (asked_ms !== null && this.status.peek() === "open")
        this.link.write({ type: "echo", asked_ms });
    });
    this.on("pong", (pong) => {
      this.clock.learn(pong);
      if (this.clock.sampleCount < QUICK_SAMPLES) this.ping();
    });
    this.stalled.subscribe((stalled) => {
      if (!stalled) this.caughtUpMs = performance.now();
    });
    window.setInterval(() => this.ping(), constants.pingEveryMs);
    // A phone's clock may have stood still while its screen was off.
    document.addEventListener("visibilitychange", () => this.ping());
  }

  on<Type extends MessageType>(type: Type, listener: (message: Message<Type>) => void): void {
    this.listeners[type] = [...(this.listeners[type] ?? []), listener];
  }

  enter(code: string, greeting: Greeting): void {
    [this.code, this.greeting] = [code, greeting];
    this.page = crypto.getRandomValues(new Uint32Array(2)).join("-");
    this.refusal.value = null;
    this.outbox.close();
    this.status.value = "connecting";
    const url = new URL(`socket/${encodeURIComponent(code)}`, location.href);
    this.link.connect(url.href.replace(/^http/, "ws"));
  }

  exit(): void {
    this.link.hangUp();
    this.outbox.close();
    this.outbox.empty();
    batch(() => {
      this.status.value = "idle";
      this.view.value = this.welcome.value = null;
    });
  }

  /** For a command, which should not take effect long after it was given. */
  send(command: wire.ClientMessage): void {
    if (this.status.peek() === "open") this.post(command);
    else announce(t("link.not_sent"));
  }

  /** For play, which waits in the outbox for as long as the link is down. */
  post(message: wire.ClientMessage | BufferSource, madeMs = this.clock.now()): void {
    if (this.status.peek() !== "idle") this.outbox.post({ message, madeMs });
  }

  control(what: wire.Control["do"]): void {
    this.send({ type: "control", do: what, round: null, phase: null });
  }

  /** Names what it is meant for, so that it cannot skip whatever came next. */
  skip({ round, phase }: wire.Scene): void {
    this.send({ type: "control", do: "skip", round: round?.id ?? null, phase });
  }

  use(tool: wire.Use["tool"]): void {
    this.post({ type: "use", tool, round: this.roundId() });
  }

  practise(activity: wire.Practise["activity"] | null): void {
    this.use({ type: "practise", on: !!activity, activity: activity ?? "drawing" });
  }

  /** With a seat, the teacher acts for that lane at the front of the class. */
  act(action: wire.Act["action"], seat: number | null = null): void {
    this.post({ type: "act", round: this.roundId(), action, seat });
  }

  /** A frame is left out only if the link is too slow ever to catch up with the stream. */
  stream(frame: BufferSource, madeMs?: number): void {
    if (this.link.backlogBytes < HOPELESS_BACKLOG_BYTES) this.post(frame, madeMs);
  }

  /** 0 in the lobby. */
  roundId(): number {
    return this.view.peek()?.scene.round?.id ?? 0;
  }

  /** The time on the round's clock, which stands still in a pause. */
  roundMs(): number {
    const round = this.view.peek()?.scene.round;
    return round?.stopped_at_ms ?? this.clock.now() - (round?.origin_ms ?? 0);
  }

  /** Asks for a pong, which brings `clock` up to date. */
  ping(): void {
    this.link.write({ type: "ping", client_ms: performance.now() });
  }

  private receive(message: wire.ServerMessage): void {
    for (const listener of this.listeners[message.type] ?? [this.onCue]) listener(message as never);
  }

  private onWelcome(welcome: wire.Welcome): void {
    if (welcome.seat && welcome.token) this.greeting = { type: "resume", token: welcome.token };
    this.link.settle();
    this.outbox.open((message) => this.link.write(message), welcome.received);
    this.link.write({ type: "echo", asked_ms: null });
    batch(() => {
      this.status.value = "open";
      this.welcome.value = welcome;
    });
  }

  private onRefused(refused: wire.Refused): void {
    this.refusal.value = refused;
    const wasHeldUp = performance.now() - this.caughtUpMs < CATCHING_UP_MS;
    if (refused.final) this.exit();
    else if (refused.code === "too_late" && wasHeldUp) announce(t("link.too_late"));
    else if (!ANSWERED_BY_THE_PAGE.includes(refused.code)) announce(refusalText(refused));
  }

  private resync(): void {
    this.clock.forget();
    this.ping();
  }
}

export const room = new Room();

language.subscribe((tag) => {
  if (room.welcome.peek()) room.post({ type: "change_language", language: tag });
});
