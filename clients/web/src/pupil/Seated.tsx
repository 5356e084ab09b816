import { PupilSketchpad, PupilTurn } from "../air-art/PupilTurn";
import { CameraPanel } from "../camera/CameraPanel";
import { camera } from "../camera/camera";
import { MyRounds } from "../desk/MyRounds";
import { Calculator } from "../finger-maths/Calculator";
import { PupilMaths } from "../finger-maths/PupilMaths";
import { PupilPairing } from "../microbit/PupilPairing";
import { room } from "../net/room";
import type { PlayerView } from "../protocol";
import { PupilThrow } from "../rps/PupilThrow";
import { counted, joinNames, t, teamName } from "../text";
import { Button, IconButton } from "../ui/Button";
import { Mute } from "../ui/Mute";
import { Paused } from "../ui/Paused";
import { isStar, Standings } from "../ui/Standings";
import { TeamLabel, teamClass } from "../ui/Team";

export function Seated({ view }: { view: PlayerView }) {
  const { me, scene } = view;
  return (
    <div class="seated">
      <header class={teamClass(me.team)}>
        <TeamLabel team={me.team} />
        <bdi>{joinNames(me.names)}</bdi>
        {camera.state.value !== "off" && (
          <IconButton
            icon="camera"
            label={t("camera.stop")}
            pressed
            onClick={() => camera.stop()}
          />
        )}
        {(view.stage?.kind === "rps" || view.stage?.kind === "finger-maths") && <Mute />}
        {scene.phase !== "lobby" && (
          <strong>{counted("points", me.score.points + earnedMeanwhile(view))}</strong>
        )}
      </header>
      <main>
        <Scene view={view} />
        <Paused reason={scene.pause} />
      </main>
    </div>
  );
}

/** Practice is one long round, whose points reach the scoreboard only at its end. */
function earnedMeanwhile({ stage }: PlayerView): number {
  return stage?.kind === "finger-maths" && stage.phase !== "revealed"
    ? (stage.mine?.total ?? 0)
    : 0;
}

function Scene({ view }: { view: PlayerView }) {
  const { stage, scene, me } = view;
  switch (stage?.kind) {
    case "air-art":
      return <PupilTurn key={scene.round?.id} view={view} turn={stage} />;
    case "sketchpad":
      return <PupilSketchpad pad={stage} />;
    case "rps":
      return <PupilThrow view={view} game={stage} />;
    case "finger-maths":
      return <PupilMaths view={view} maths={stage} />;
    case "calculator":
      return <Calculator calculator={stage} />;
  }
  if (scene.phase === "lobby") return <Waiting view={view} />;
  const won = scene.teams.some(
    ({ team, score }) => team === me.team && score.place === 1 && score.points > 0,
  );
  return (
    <div class="one-thing">
      {scene.phase === "podium" && (
        <>
          <p class="huge" aria-hidden="true">
            {won ? "🏆" : "🎉"}
          </p>
          <h1>{t(won ? "pupil.team_won" : "pupil.well_played")}</h1>
          {isStar(me) && <p class="banner good">{t("pupil.star", { place: me.score.place })}</p>}
        </>
      )}
      <Standings teams={scene.teams} />
      {scene.phase === "podium" && <MyRounds />}
    </div>
  );
}

function Waiting({ view: { me, board, scene } }: { view: PlayerView }) {
  const leave = () => confirm(t("pupil.leave.confirm")) && room.send({ type: "leave" });
  return (
    <div class="one-thing waiting">
      <p class={`team-badge ${teamClass(me.team)}`} aria-hidden="true">
        <TeamLabel team={me.team} />
      </p>
      <h1>{t("pupil.in_team", { team: teamName(me.team) })}</h1>
      <p>{t("pupil.waiting")}</p>
      <div class="activities">
        <Button onClick={() => room.practise("drawing")}>
          <span aria-hidden="true">🎨</span>
          {t("pupil.practise")}
        </Button>
        <Button onClick={() => room.practise("calculator")}>
          <span aria-hidden="true">🧮</span>
          {t("calculator.title")}
        </Button>
      </div>
      <CameraPanel guided={false} />
      {scene.played && <MyRounds />}
      <div class="links">
        <PupilPairing board={board} />
        <a
          class="link"
          href={`lab?room=${room.code}#seat=${room.welcome.value?.token}`}
          target="_blank"
          rel="noopener"
        >
          {t("pupil.lab")}
        </a>
        <button type="button" class="link" onClick={leave}>
          {t("pupil.leave")}
        </button>
      </div>
    </div>
  );
}
