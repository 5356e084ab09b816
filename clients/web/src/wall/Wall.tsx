import type { ComponentChildren } from "preact";
import { WallSketchpad, WallTurn } from "../games/air-art/WallTurn";
import { Calculator } from "../games/finger-maths/Calculator";
import { WallMaths } from "../games/finger-maths/WallMaths";
import { WallThrow } from "../games/rps/WallThrow";
import { room } from "../net/room";
import type { ScreenView, TeacherView } from "../protocol";
import { t } from "../text";
import { Icon } from "../ui/Icon";
import { Mute } from "../ui/Mute";
import { Logo } from "../ui/Page";
import { Paused } from "../ui/Paused";
import { Standings } from "../ui/Standings";
import { soundAsWall } from "../ui/sound";
import { Lobby } from "./Lobby";
import { Podium } from "./Podium";
import "../styles/wall.css";
import "../styles/race.css";
import "../styles/podium.css";

export type WallView = ScreenView | TeacherView;

soundAsWall();

/** What the whole class sees. The teacher page is this with controls under it. */
export function Wall({ view, children }: { view: WallView; children?: ComponentChildren }) {
  const { scene, stage } = view;
  const openEnded = stage?.kind === "rps" && stage.duel?.knockout;
  return (
    <div class="wall">
      <header class="wall-top">
        <Logo />
        {scene.simulated && <span class="chip">{t("wall.simulated")}</span>}
        <span class="round-count">
          {scene.round &&
            t(openEnded ? "round.open" : "round", {
              number: scene.round.number,
              of: scene.round.of,
            })}
        </span>
        <span class="chip">
          {scene.locked && <Icon name="lock" />}
          {t(scene.locked ? "wall.room_locked" : "wall.room", { code: room.code })}
        </span>
        <Mute />
      </header>
      <main>
        <Scene view={view} />
        <Paused reason={scene.pause} />
      </main>
      {children}
    </div>
  );
}

function Scene({ view }: { view: WallView }) {
  const { scene, stage } = view;
  switch (stage?.kind) {
    case "air-art":
      return <WallTurn view={view} turn={stage} />;
    case "sketchpad":
      return <WallSketchpad pad={stage} />;
    case "rps":
      return <WallThrow view={view} game={stage} />;
    case "finger-maths":
      return <WallMaths view={view} maths={stage} />;
    case "calculator":
      return <Calculator calculator={stage} />;
  }
  if (scene.phase === "lobby") return <Lobby view={view} />;
  if (scene.phase === "podium") return <Podium view={view} />;
  return (
    <div class="interval">
      <h1>{t("standings")}</h1>
      <Standings teams={scene.teams} />
    </div>
  );
}
