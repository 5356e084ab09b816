import { useEffect } from "preact/hooks";
import { CameraPanel } from "../../camera/CameraPanel";
import { camera } from "../../camera/camera";
import { Preview } from "../../camera/Preview";
import { CameraNotice } from "../../front/CameraNotice";
import { filmsHere } from "../../front/frontCamera";
import { Canvas } from "../../ink/Canvas";
import { Toolbar } from "../../ink/Toolbar";
import type { BoardView, SketchpadView, TurnView } from "../../protocol";
import { teamName } from "../../text";
import { Standings } from "../../ui/Standings";
import { play } from "../../ui/sound";
import { TeamLabel, teamClass } from "../../ui/Team";
import { Timer } from "../../ui/Timer";
import type { GameParts, WallView } from "../gameParts";
import { AirPalette } from "./AirPalette";
import { Gallery } from "./Gallery";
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
import { Showing } from "./Showing";
import { t } from "./text";
import "./wall.css";

interface Props {
  view: WallView;
  turn: TurnView;
}

function WallTurn({ view, turn }: Props) {
  const { boards, guesses, winner } = turn.guessing;
  const { front } = view.scene;
  const right = boards.reduce((sum, board) => sum + board.right, winner === null ? 0 : 1);
  useEffect(() => {
    if (right) play("right");
  }, [right]);
  useEffect(() => {
    if (turn.phase === "drawing") play("go");
  }, [turn.phase]);

  return (
    <div class={front?.camera ? "studio at-front" : "studio"}>
      <div class="headline">
        <h1 aria-live="polite">
          <Headline view={view} turn={turn} />
        </h1>
        <TurnTimer turn={turn} countingIn={turn.mode === "race"} />
      </div>
      <Middle view={view} turn={turn} />
      <div class="side">
        {turn.mode !== "race" && <Computer board={boards[0]} />}
        {front?.camera && filmsHere.value && (
          <div class="artist-picture">
            {camera.stream.value && <Preview />}
            <CameraNotice />
          </div>
        )}
        {turn.brush && !front && <CameraPanel />}
        {turn.brush && <Toolbar brush={turn.brush} />}
        {turn.phase === "choosing" ? (
          <Choices turn={turn} />
        ) : (
          <Standings teams={view.scene.teams} />
        )}
        {!turn.one_camera && <Guesses guesses={guesses} />}
      </div>
      {turn.showing && <Showing scene={view.scene} turn={turn} showing={turn.showing} />}
    </div>
  );
}

/** The teacher's view holds the prompt all along, so the headline reads it only once revealed. */
function Headline({ view, turn }: Props) {
  const { winner } = turn.guessing;
  const voided = view.scene.teams.every(({ team }) => view.scene.round?.void_for.includes(team));
  if (turn.phase === "revealed") {
    const won = winner !== null && t("art.team_got_it", { team: teamName(winner) });
    return (
      <>
        <small>
          {voided ? t("round.void") : won || endingText(turn)} {t("art.it_was")}
        </small>
        <bdi class="prompt">{turn.prompt}</bdi>
      </>
    );
  }
  if (voided) return <>{t("round.void")}</>;
  if (turn.phase === "choosing") return <>{t("art.choose")}</>;
  return (
    <>
      <small>{whoDraws(view, turn)}</small>
      {turn.phase === "ready" ? t("art.get_ready") : <Hint turn={turn} />}
    </>
  );
}

function whoDraws({ scene }: WallView, { mode, guessing: { boards } }: TurnView): string {
  const { artist, team, artist_dropped } = boards[0] as BoardView;
  if (mode === "race") return t("art.race");
  const names = { name: artist ?? "", team: teamName(team ?? 0) };
  if (!artist || scene.front?.by_name === false) return t("art.team_draws", names);
  if (artist_dropped) return t("art.artist_dropped", names);
  return t(mode === "turns" ? "art.draws_for_team" : "art.is_drawing", names);
}

function Middle({ view, turn }: Props) {
  const wait = turn.camera_wait && <CameraWait wait={turn.camera_wait} />;
  const getReady = turn.phase === "ready" && !turn.showing && (
    <>
      {turn.ends_ms !== null && <Timer endsMs={turn.ends_ms} />}
      {turn.prompt_number && (
        <p class="huge">{t("art.prompt_number", { number: turn.prompt_number })}</p>
      )}
      {turn.prompt_number && <p>{t("art.come_up")}</p>}
      <Twist turn={turn} />
    </>
  );
  if (turn.mode !== "race") {
    return (
      <TurnCanvas
        board={turn.guessing.boards[0] as BoardView}
        brush={turn.brush}
        inking={isInking(turn)}
        drawable={!!turn.brush && !turn.camera_only}
        inkLifeMs={turn.ink_life_ms}
        tools={turn.one_camera && turn.phase === "drawing" && <AirPalette />}
      >
        {wait || getReady}
      </TurnCanvas>
    );
  }
  if (turn.phase === "revealed") return <Gallery view={view} turn={turn} />;
  return (
    <div class="race">
      <ul>
        {turn.guessing.boards.map((board) => (
          <Lane
            key={board.number}
            board={board}
            voided={view.scene.round?.void_for.includes(board.number)}
          />
        ))}
      </ul>
      {wait || <Twist turn={turn} />}
    </div>
  );
}

function Lane({ board, voided }: { board: BoardView; voided?: boolean }) {
  const { number, guests, artist, right, guessers, ended, artist_dropped } = board;
  const name = artist ?? "";
  const doing = name && t(artist_dropped ? "art.artist_dropped" : "art.is_drawing", { name });
  return (
    <li class={teamClass(number)}>
      <span class="lane-teams">
        {[number, ...guests].map((team) => (
          <TeamLabel key={team} team={team} />
        ))}
      </span>
      <span class="lane-news">{!voided && (ended ? t(`art.ended.${ended}`) : doing)}</span>
      <strong>{voided ? t("void") : t("art.right_of", { right, guessers })}</strong>
      <progress value={voided ? 0 : right} max={guessers} aria-label={teamName(number)} />
    </li>
  );
}

function Choices({ turn }: { turn: TurnView }) {
  return (
    <ol class="choices">
      {turn.choices.map((text, choice) => (
        <li key={text} class="card">
          <b>{LETTERS[choice]}</b>
          {text}
        </li>
      ))}
    </ol>
  );
}

function WallSketchpad({ stage: pad }: { stage: SketchpadView }) {
  return (
    <div class="studio">
      <div class="headline">
        <h1>{t("practice.free")}</h1>
      </div>
      <Canvas number={0} brush={pad.brush} drawable={!!pad.brush} tools={<AirPalette />} />
      <div class="side">
        {pad.brush && <CameraPanel />}
        {pad.brush && <Toolbar brush={pad.brush} />}
      </div>
    </div>
  );
}

export default {
  wallStages: {
    "air-art": { Show: ({ view, stage }) => <WallTurn view={view} turn={stage} /> },
    sketchpad: { Show: WallSketchpad },
  },
} satisfies GameParts;
