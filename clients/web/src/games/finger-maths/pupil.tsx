import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { room } from "../../net/roomConnection";
import type { MathsView, PlayerView } from "../../protocol";
import { playHere } from "../../ui/sound";
import { Timer } from "../../ui/Timer";
import { announce } from "../../ui/Toast";
import type { GameParts } from "../gameParts";
import { Calculator } from "./Calculator";
import { CountingCamera, Keypad } from "./Fingers";
import { HandsDown, Problem } from "./Problem";
import { t } from "./text";

interface Props {
  view: PlayerView;
  maths: MathsView;
}

function PupilMaths({ view, maths }: Props) {
  const { problem, mine } = maths;
  const open = !!problem && mine?.state === "trying";
  const { unmarked, heldUp, answer } = useAnswering(view, maths);
  return (
    <div class="play-area counting">
      <div class="play-main">
        {problem && (
          <Problem problem={problem} aloud={maths.spoken && maths.own_pace} mood={moodOf(maths)} />
        )}
        {maths.phase === "ready" && <HandsDown />}
        <div class="play-status">
          {maths.phase === "ready" ? (
            <p class="banner">{t("maths.get_ready")}</p>
          ) : (
            <Feedback view={view} maths={maths} heldUp={heldUp} />
          )}
          {maths.ends_ms !== null && <Timer endsMs={maths.ends_ms} lengthMs={maths.problem_ms} />}
        </div>
        {maths.own_pace && mine && <Marks marks={mine.marks} of={maths.problems} />}
      </div>
      <div class="play-side">
        <Keypad
          // Or a child who sees nothing happen would spend their second try before the hint.
          open={open && heldUp === null}
          sent={unmarked}
          upTo={maths.up_to}
          tried={mine?.tries}
          endsMs={maths.ends_ms}
          onPick={answer}
        />
        <CountingCamera open={open} />
      </div>
    </div>
  );
}

/**
 * `unmarked` is the number that has been sent, until the server says what it made of it.
 * `heldUp` is that number while the link is stalled.
 */
function useAnswering({ scene }: PlayerView, { problem, mine }: MathsView) {
  const turn = `${scene.round?.id} ${problem?.number} ${mine?.tries} ${mine?.state} ${scene.pause}`;
  const [unmarked, setUnmarked] = useState<number | null>(null);
  const heldUp = room.stalled.value ? unmarked : null;
  const wasHeldUp = useRef(false);
  wasHeldUp.current ||= heldUp !== null;
  useLayoutEffect(() => {
    if (wasHeldUp.current && mine?.state === "no_answer") announce(t("link.too_late"));
    wasHeldUp.current = false;
    setUnmarked(null);
  }, [turn]);
  const answer = (number: number) => {
    setUnmarked(number);
    const made_ms = Math.round(room.roundMs());
    room.act({ type: "answer", problem: problem?.number ?? 1, number, input: "touch", made_ms });
  };
  return { unmarked, heldUp, answer };
}

function moodOf({ mine }: MathsView) {
  return mine?.state === "trying" && mine.tries.length ? "again" : mine?.state;
}

/** A picture and a sound carry each message, for those who cannot read it. */
function Feedback({ view, maths, heldUp }: Props & { heldUp: number | null }) {
  const { mine, own_pace } = maths;
  const state = moodOf(maths);
  useEffect(() => {
    if (state === "right" || state === "again") playHere(state);
  }, [state]);

  let text = t(view.excused ? "pupil.excused" : "pupil.next_round");
  const voided = view.scene.round?.void_for.includes(view.me.team);
  if (voided) {
    text = t("round.void");
  } else if (heldUp !== null) {
    text = t("maths.sending", { number: heldUp });
  } else if (state === "trying" && view.me.names.length > 1 && !own_pace) {
    text = t("pupil.holder", { name: view.holder });
  } else if (state && state !== "excused") {
    text = t(`maths.${state}`, { points: mine?.points ?? 0 });
  }
  if (own_pace && mine?.marks.length === maths.problems) text += ` ${t("maths.finished")}`;
  return (
    <p class={state === "right" && !voided ? "banner good" : "banner"} role="status">
      {text}
    </p>
  );
}

function Marks({ marks, of }: { marks: boolean[]; of: number }) {
  return (
    <p
      class="marks"
      style={{ "--marks": of }}
      role="img"
      aria-label={t("maths.done", { done: marks.length, of })}
    >
      {Array.from({ length: of }, (_, place) => (
        <span key={place}>{place >= marks.length ? "·" : marks[place] ? "⭐" : "○"}</span>
      ))}
    </p>
  );
}

export default {
  pupilStages: {
    "finger-maths": {
      Show: ({ view, stage }) => <PupilMaths view={view} maths={stage} />,
      hasSound: true,
      // Practice is one long round, whose points reach the scoreboard only at its end.
      pendingPoints: ({ phase, mine }) => (phase === "revealed" ? 0 : (mine?.total ?? 0)),
    },
    calculator: { Show: Calculator },
  },
} satisfies GameParts;
