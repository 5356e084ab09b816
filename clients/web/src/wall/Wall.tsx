import type { ComponentChildren } from "preact";
import { WallSketchpad, WallTurn } from "../air-art/WallTurn";
import { room } from "../net/room";
import type { ScreenView, TeacherView } from "../protocol";
import { t } from "../text";
import { IconButton } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { Logo } from "../ui/Page";
import { Paused } from "../ui/Paused";
import { Standings } from "../ui/Standings";
import { enableSound, muted } from "../ui/sound";
import { Lobby } from "./Lobby";
import { Podium } from "./Podium";
import "../styles/wall.css";
import "../styles/race.css";
import "../styles/podium.css";

export type WallView = ScreenView | TeacherView;

enableSound();

/** What the whole class sees. The teacher page is this with controls under it. */
export function Wall({ view, children }: { view: WallView; children?: ComponentChildren }) {
  const { scene } = view;
  return (
    <div class="wall">
      <header class="wall-top">
        <Logo />
        {scene.simulated && <span class="chip">{t("wall.simulated")}</span>}
        <span class="round-count">
          {scene.round && t("round", { number: scene.round.number, of: scene.round.of })}
        </span>
        <span class="chip">
          {scene.locked && <Icon name="lock" />}
          {t(scene.locked ? "wall.room_locked" : "wall.room", { code: room.code })}
        </span>
        <IconButton
          icon={muted.value ? "muted" : "sound"}
          label={t("wall.mute")}
          pressed={muted.value}
          onClick={() => (muted.value = !muted.value)}
        />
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
