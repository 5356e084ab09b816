import { useEffect } from "preact/hooks";
import { camera } from "../camera/camera";
import { ClassChooser } from "../lists/ClassChooser";
import { room } from "../net/roomConnection";
import type { NextGame, TeacherView } from "../protocol";
import { GameFields, TeamCount } from "../teacher/GamePanel";
import { GameCards } from "../teacher/GamePicker";
import type { PanelProps } from "../teacher/panel";
import { t } from "../text";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { ignoreSecondClick } from "../ui/singleTap";
import { CameraCheck } from "./CameraCheck";
import { settingUp } from "./frontCamera";
import "./set-up.css";

export function startAtFront(withCamera: boolean): void {
  room.send({ type: "start_at_front", camera: withCamera });
}

function close(): void {
  settingUp.value = false;
}

/** Everything that a class with one laptop chooses. It stays open until the game has begun. */
export function SetUp({ view, next }: { view: TeacherView; next: NextGame }) {
  useEffect(() => close, []);
  const { game } = next.chosen;
  const noCamera = !!camera.fault.value;
  return (
    <div onClickCapture={ignoreSecondClick}>
      <Dialog title={t("front.title")} wide onClose={close}>
        <div class="front-set-up">
          <div class="stack">
            <GameCards next={next} />
            <TeamCount view={view} />
            <ClassChooser view={view} atFront />
          </div>
          <CameraCheck />
        </div>
        <details>
          <summary>{t("front.settings", { game: t(`game.${game}`) })}</summary>
          <GameFields key={game} view={view} next={next} atFront />
        </details>
        <footer class="front-start">
          <p class="quiet">{t(noCamera ? "front.no_camera.how" : "front.private")}</p>
          <Button primary={noCamera} onClick={() => startAtFront(false)}>
            {t("front.no_camera")}
          </Button>
          <Button
            primary={!noCamera}
            icon="play"
            disabled={!camera.stream.value}
            onClick={() => startAtFront(true)}
          >
            {t("teacher.start_now")}
          </Button>
        </footer>
      </Dialog>
    </div>
  );
}

/** The set-up's checks, during a game. */
export function CameraDialog({ onClose }: PanelProps) {
  const startAgain = () => {
    if (!confirm(t("front.start_again.confirm"))) return;
    room.control("end_game");
    startAtFront(false);
    onClose();
  };
  return (
    <Dialog title={t("camera.title")} onClose={onClose}>
      <CameraCheck />
      <footer>
        <p class="quiet">{t("front.no_camera.how")}</p>
        <Button onClick={startAgain}>{t("front.no_camera")}</Button>
      </footer>
    </Dialog>
  );
}
