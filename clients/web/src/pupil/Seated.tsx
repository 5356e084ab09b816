import { CameraPanel } from "../camera/CameraPanel";
import { camera } from "../camera/camera";
import { MyRounds } from "../desk/MyRounds";
import { PupilSketchpad, PupilTurn } from "../games/air-art/PupilTurn";
import { Calculator } from "../games/finger-maths/Calculator";
import { PupilMaths } from "../games/finger-maths/PupilMaths";
import { Finale } from "../games/rps/Finale";
import { PupilThrow } from "../games/rps/PupilThrow";
import { room } from "../net/room";
import type { PlayerView } from "../protocol";
import { counted, joinNames, t, teamName } from "../text";
import { Button, IconButton } from "../ui/Button";
import { Mute } from "../ui/Mute";
import { Paused } from "../ui/Paused";
import { isStar, Standings } from "../ui/Standings";
import { TeamLabel, teamClass } from "../ui/Team";
import { Links, More } from "./Links";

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
        {scene.phase !== "lobby" && <More view={view} />}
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
  const { stage, scene } = view;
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
  const byPoints = view.verdict?.kind !== "duel";
  return (
    <div class="one-thing">
      {scene.phase === "podium" && byPoints && <HowItWent view={view} />}
      <Finale view={view} />
      {byPoints && <Standings teams={scene.teams} />}
      {scene.phase === "podium" && <MyRounds />}
    </div>
  );
}

function HowItWent({ view }: { view: PlayerView }) {
  const { scene, me } = view;
  if (view.played_for === null) return <h1>{t("pupil.next_game")}</h1>;
  const won = scene.teams.some(
    ({ team, score }) => team === view.played_for && score.place === 1 && score.points > 0,
  );
  return (
    <>
      <p class="huge" aria-hidden="true">
        {won ? "🏆" : "🎉"}
      </p>
      <h1>{t(won ? "pupil.team_won" : "pupil.well_played")}</h1>
      {isStar(me) && <p class="banner good">{t("pupil.star", { place: me.score.place })}</p>}
    </>
  );
}

function Waiting({ view }: { view: PlayerView }) {
  const { me, scene } = view;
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
      <Links view={view} />
    </div>
  );
}
