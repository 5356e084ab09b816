import type { ComponentChildren } from "preact";
import { CallingUp } from "../front/CallingUp";
import { wallStages } from "../games/allGames";
import type { WallView } from "../games/gameParts";
import { room } from "../net/roomConnection";
import { t } from "../text";
import { Icon } from "../ui/Icon";
import { LanguagePicker } from "../ui/LanguagePicker";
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

soundAsWall();

/** What the whole class sees. The teacher page is this with controls under it. */
export function Wall({ view, children }: { view: WallView; children?: ComponentChildren }) {
  const { scene, stage } = view;
  const openEnded = stage && wallStages[stage.kind].isOpenEnded?.(stage);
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
        <LanguagePicker />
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
  if (scene.front && scene.pause === "calling_up") {
    return <CallingUp front={scene.front} byTeacher={view.role === "teacher"} />;
  }
  if (stage) {
    const { Show } = wallStages[stage.kind];
    return <Show view={view} stage={stage} />;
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
