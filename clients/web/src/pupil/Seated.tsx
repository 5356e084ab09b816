import { CameraPanel } from "../camera/CameraPanel";
import { camera } from "../camera/camera";
import { MyRounds } from "../desk/MyRounds";
import { WatchTheFront } from "../front/WatchTheFront";
import { activities, finales, pupilStages } from "../games/allGames";
import { room } from "../net/roomConnection";
import type { PlayerView } from "../protocol";
import { counted, joinNames, t, teamName } from "../text";
import { Button, IconButton } from "../ui/Button";
import { Mute } from "../ui/Mute";
import { Paused } from "../ui/Paused";
import { isStar, Standings } from "../ui/Standings";
import { TeamLabel, teamClass } from "../ui/Team";
import { Links, More } from "./Links";

export function Seated({ view }: { view: PlayerView }) {
  const { me, scene, stage } = view;
  const part = stage && pupilStages[stage.kind];
  const points = me.score.points + ((stage && part?.pendingPoints?.(stage)) ?? 0);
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
        {part?.hasSound && <Mute />}
        {scene.phase !== "lobby" && <strong>{counted("points", points)}</strong>}
        {scene.phase !== "lobby" && <More view={view} />}
      </header>
      <main>
        <Scene view={view} />
        <Paused reason={scene.pause} />
      </main>
    </div>
  );
}

function Scene({ view }: { view: PlayerView }) {
  const { stage, scene, verdict } = view;
  if (scene.front && scene.phase !== "podium") {
    return <WatchTheFront front={scene.front} me={view.me} />;
  }
  if (stage) {
    const { Show } = pupilStages[stage.kind];
    return <Show view={view} stage={stage} />;
  }
  if (scene.phase === "lobby") return <Waiting view={view} />;
  const finale = verdict && finales[verdict.kind];
  const byPoints = !finale?.replacesPoints;
  return (
    <div class="one-thing">
      {scene.phase === "podium" && byPoints && <HowItWent view={view} />}
      {finale && <finale.Show view={view} verdict={verdict} />}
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
        {Object.entries(activities).map(([name, { icon, pupilLabel }]) => (
          <Button key={name} onClick={() => room.practise(name as keyof typeof activities)}>
            <span aria-hidden="true">{icon}</span>
            {pupilLabel()}
          </Button>
        ))}
      </div>
      <CameraPanel guided={false} />
      {scene.played && <MyRounds />}
      <Links view={view} />
    </div>
  );
}
