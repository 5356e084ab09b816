import { BONES } from "../../camera/bones";
import { usePlayback } from "../../desk/playback";
import type { ReplayFrame, ReplayThrow, RoundReplay } from "../../protocol";
import { lookUp } from "../../text";
import type { GameParts } from "../gameParts";
import { t } from "./text";
import "./desk.css";

const SLOW_FRAMES_IN_A_SECOND = 10;

function ThrowReplay({ thrown }: { thrown: ReplayThrow }) {
  const { frames, cutoff_ms: cutoffMs } = thrown;
  const last = frames.length - 1;
  const lastSeen = frames.map((frame) => frame.excluded).lastIndexOf(false);
  const { at, playButton, slider } = usePlayback(
    Math.max(lastSeen, 0),
    last,
    SLOW_FRAMES_IN_A_SECOND,
  );
  const frame = frames[at] as ReplayFrame;
  const ms = Math.abs(frame.captured_ms);
  const when = t(frame.captured_ms < 0 ? "replay.before" : "replay.after", { ms });
  const caption = t("replay.frame_of", { number: at + 1, count: frames.length, when });
  const status = cutoffMs === null ? "" : statusOf(frame, cutoffMs);
  const line = (atMs: number) => {
    const earlier = frames.filter((each) => each.captured_ms <= atMs).length;
    return { left: `${(100 * earlier) / frames.length}%` };
  };

  return (
    <div class="stack throw-replay">
      <Hand frame={frame} thrown={thrown} />
      <p>
        <b>{caption}</b>
        <span>{status}</span>
      </p>
      <div class="transport">
        {playButton}
        <div class="filmstrip">
          {frames.map((each, index) => (
            <i
              key={index}
              class={`${each.excluded ? "excluded" : ""} ${index === at ? "now" : ""}`}
            />
          ))}
          {cutoffMs !== null && (
            <span class="cutoff" style={line(cutoffMs)}>
              {t("replay.cutoff")}
            </span>
          )}
          <span class="reveal" style={line(0)}>
            {t("replay.reveal")}
          </span>
          <input
            type="range"
            {...slider}
            aria-label={t("replay.frame")}
            aria-valuetext={`${caption}. ${status}`}
          />
        </div>
      </div>
    </div>
  );
}

function statusOf(frame: ReplayFrame, cutoffMs: number): string {
  if (!frame.excluded) return t("replay.seen");
  if (frame.captured_ms >= cutoffMs) return t("replay.excluded");
  return t("replay.arrived_late", { ms: frame.received_ms - cutoffMs });
}

/** Mirrored, as the pupil saw it, and framed on all that the hand did. */
function Hand({ frame, thrown }: { frame: ReplayFrame; thrown: ReplayThrow }) {
  const points = ({ hand }: ReplayFrame) =>
    (hand ?? []).map(([x = 0, y = 0]) => [(1 - x) * thrown.aspect, y] as const);
  const all = thrown.frames.flatMap(points);
  const [[left, width], [top, height]] = [span(all.map(([x]) => x)), span(all.map(([, y]) => y))];
  if (!frame.hand) return <div class="hand-replay excluded">{t("replay.no_hand")}</div>;
  const joints = points(frame);
  return (
    <svg
      class={frame.excluded ? "hand-replay excluded" : "hand-replay"}
      viewBox={`${left} ${top} ${width} ${height}`}
      role="img"
      aria-label={t("replay.hand")}
    >
      {BONES.map((bone) => (
        <polyline key={bone} points={bone.map((joint) => joints[joint]).join(" ")} />
      ))}
    </svg>
  );
}

function span(values: number[]): [from: number, length: number] {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const margin = 0.1 * (most - least) + 0.01;
  return [least - margin, most - least + 2 * margin];
}

function Show({ replay }: { replay: RoundReplay }) {
  if (!replay.throw) return <p>{t("replay.no_frames")}</p>;
  return <ThrowReplay key={replay.shown} thrown={replay.throw} />;
}

function promptText(logged: string): string {
  const [kind] = logged.split(" ");
  return lookUp(`replay.kind.${kind}`) ?? logged;
}

export default {
  replays: {
    rps: { Show, title: () => t("game.rps"), promptText },
    duel: { Show, title: () => t("game.duel"), promptText },
  },
} satisfies GameParts;
