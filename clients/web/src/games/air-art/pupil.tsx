import { useEffect, useRef } from "preact/hooks";
import { CameraPanel } from "../../camera/CameraPanel";
import { Canvas } from "../../ink/Canvas";
import { Toolbar } from "../../ink/Toolbar";
import { room } from "../../net/roomConnection";
import type { PlayerView, SketchpadView, TurnView } from "../../protocol";
import { teamName } from "../../text";
import { Button } from "../../ui/Button";
import { Standings } from "../../ui/Standings";
import { useSingleTap } from "../../ui/singleTap";
import { Timer } from "../../ui/Timer";
import { announce } from "../../ui/Toast";
import type { GameParts } from "../gameParts";
import { AirPalette } from "./AirPalette";
import { useCameraWait } from "./cameraWait";
import { GuessBox } from "./GuessBox";
import { useGuessing } from "./guessing";
import {
  CameraWait,
  Computer,
  endingText,
  Guesses,
  Hint,
  isInking,
  LETTERS,
  TurnCanvas,
  TurnTimer,
  Twist,
} from "./Pieces";
import { t } from "./text";

const DOUBLE_TAP_MS = 700;

interface Props {
  view: PlayerView;
  turn: TurnView;
}

function PupilTurn({ view, turn }: Props) {
  const [board] = turn.guessing.boards;
  useCameraWait(turn);
  useBlankNotice(turn);
  return (
    <div class="studio">
      <div class="headline">
        <h1 aria-live="polite">
          <Headline view={view} turn={turn} />
        </h1>
        <TurnTimer turn={turn} />
      </div>
      {board && (
        <TurnCanvas
          board={board}
          brush={turn.brush}
          inking={isInking(turn)}
          drawable={!!turn.brush && !turn.camera_only && !isVoid(view)}
          inkLifeMs={turn.ink_life_ms}
          tools={turn.brush && turn.phase === "drawing" && <AirPalette />}
        >
          {turn.phase === "ready" && turn.ends_ms !== null && (
            <>
              <Timer endsMs={turn.ends_ms} />
              {view.me.names.length > 1 && <p>{t("pupil.holder", { name: view.holder })}</p>}
              {board.guests.includes(view.me.team) && board.team !== null && (
                <p>
                  {t(turn.mode === "race" ? "art.guest.race" : "art.guest.turns", {
                    team: teamName(board.team),
                  })}
                </p>
              )}
              <Twist turn={turn} />
            </>
          )}
          {turn.camera_wait && <CameraWait wait={turn.camera_wait} />}
        </TurnCanvas>
      )}
      <div class="side">
        <Computer board={board} />
        <Task view={view} turn={turn} />
      </div>
    </div>
  );
}

/** Otherwise an artist would think that the page had lost their drawing. */
function useBlankNotice({ guessing: { part, boards } }: TurnView): void {
  const blanks = boards[0]?.blanks ?? 0;
  const seen = useRef(blanks);
  useEffect(() => {
    if (blanks > seen.current && part === "artist") announce(t("art.blanked"));
    seen.current = blanks;
  }, [blanks, part]);
}

function isVoid({ scene, me }: PlayerView): boolean {
  return !!scene.round?.void_for.includes(me.team);
}

function Headline({ view, turn }: Props) {
  if (isVoid(view) && turn.phase !== "revealed") return <>{t("round.void")}</>;
  const { artist, artist_dropped } = turn.guessing.boards[0] ?? {};
  const doing =
    artist && t(artist_dropped ? "art.artist_dropped" : "art.is_drawing", { name: artist });
  if (turn.prompt) {
    return (
      <>
        <small>{t(turn.phase === "revealed" ? "art.it_was" : "art.you_draw")}</small>
        <bdi class="prompt">{turn.prompt}</bdi>
      </>
    );
  }
  if (turn.phase === "choosing") return <>{t("art.choose")}</>;
  return (
    <>
      <small>{turn.one_camera ? t("art.call_out") : doing}</small>
      {turn.phase === "ready" ? t("art.get_ready") : <Hint turn={turn} />}
    </>
  );
}

/** The one thing that this pupil has to do now. */
function Task({ view, turn }: Props) {
  const { part, points, guesses, boards } = turn.guessing;
  const { unanswered, send } = useGuessing(guesses);
  if (turn.phase === "revealed") return <Result view={view} turn={turn} />;
  if (isVoid(view)) return <Guesses guesses={guesses} />;
  if (turn.brush) {
    return (
      <>
        {turn.camera_only && <p class="banner">{t("refused.camera_only")}</p>}
        <Toolbar brush={turn.brush} />
        <CameraPanel />
        <Guesses guesses={guesses} />
      </>
    );
  }
  const ended = boards[0]?.ended;
  const guessing = part === "guesser" && points === null && !ended;
  if (guessing && turn.phase === "choosing") return <Choices choices={turn.choices} />;
  return (
    <>
      {guessing ? (
        <GuessBox open={turn.phase === "drawing"} onGuess={send} />
      ) : (
        <p class={points ? "banner good" : "banner"} role="status">
          {points ? t("art.right", { points }) : t(waitingText(view, turn))}
        </p>
      )}
      <Guesses guesses={guesses} unanswered={guessing ? unanswered : []} />
    </>
  );
}

function Choices({ choices }: { choices: string[] }) {
  const tap = useSingleTap(DOUBLE_TAP_MS);
  const choose = (choice: number) =>
    room.act({ type: "choose", choice, made_ms: Math.round(room.roundMs()) });
  return (
    <div class="choices">
      {choices.map((text, choice) => (
        <Button key={text} onClick={() => tap("any", () => choose(choice))}>
          <b>{LETTERS[choice]}</b>
          {text}
        </Button>
      ))}
    </div>
  );
}

function waitingText(view: PlayerView, turn: TurnView) {
  const { part, points, boards } = turn.guessing;
  if (turn.one_camera) return "art.call_out";
  if (view.excused) return "pupil.excused";
  if (part === "watcher") return "art.watching";
  if (points === 0) return "art.wrong_choice";
  return boards[0]?.ended ? (`art.ended.${boards[0].ended}` as const) : "art.wait";
}

function Result({ view, turn }: Props) {
  const points = view.me.score.gained;
  const voided = isVoid(view);
  return (
    <>
      <p class={points ? "banner good" : "banner"} role="status">
        {voided && t("round.void")}
        {!voided &&
          (points ? t("pupil.gained", { points }) : endingText(turn) || t("art.turn_over"))}
      </p>
      <Standings teams={view.scene.teams} />
    </>
  );
}

function PupilSketchpad({ stage: pad }: { stage: SketchpadView }) {
  return (
    <div class="studio">
      <div class="headline">
        <h1>
          <small>{t("practice.private")}</small>
          {t("practice.title")}
        </h1>
        <Button onClick={() => room.practise(null)}>{t("practice.done")}</Button>
      </div>
      <Canvas number={0} brush={pad.brush} drawable tools={<AirPalette />} />
      <div class="side">
        {pad.brush && <Toolbar brush={pad.brush} />}
        <CameraPanel />
      </div>
    </div>
  );
}

export default {
  pupilStages: {
    "air-art": {
      Show: ({ view, stage }) => <PupilTurn key={view.scene.round?.id} view={view} turn={stage} />,
    },
    sketchpad: { Show: PupilSketchpad },
  },
} satisfies GameParts;
