import { room } from "../net/room";
import { t } from "../text";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { downloadLog } from "./api";
import type { PanelProps } from "./ControlBar";

export function Menu({ view, open, onClose }: PanelProps) {
  const { phase } = view.scene;
  const thenClose = (action: () => void) => () => {
    action();
    onClose();
  };
  return (
    <Dialog title={t("teacher.more")} onClose={onClose}>
      <div class="menu">
        <a
          class="button"
          href={`screen?room=${room.code}#screen=${room.welcome.value?.token}`}
          target="_blank"
          rel="noopener"
        >
          {t("menu.screen")}
        </a>
        {phase === "lobby" && (
          <>
            <Button onClick={thenClose(() => room.practise("calculator"))}>
              {t("calculator.title")}
            </Button>
            <Button onClick={thenClose(() => room.practise("drawing"))}>
              {t("practice.free")}
            </Button>
          </>
        )}
        {view.scene.played && <Button onClick={() => open("scores")}>{t("scores.title")}</Button>}
        <Elsewhere page="lists" label={t("menu.lists")} />
        <Elsewhere page="desk" label={t("menu.desk")} />
        <Elsewhere page="lab" label={t("menu.lab")} />
        <Button onClick={() => open("boards")}>{t("microbit.title")}</Button>
        <Button onClick={() => open("predictions")}>{t("figures.title")}</Button>
        <Button onClick={() => open("phone")}>{t("phone.title")}</Button>
        <Button onClick={() => open("cameraLink")}>{t("camera_link.title")}</Button>
        <Button onClick={() => open("joinCheck")}>{t("check.title")}</Button>
        <Button onClick={() => downloadLog(room.code, "csv")}>{t("teacher.download")}</Button>
        <Button onClick={() => open("lessons")}>{t("lessons.title")}</Button>
        {!view.next_game && (
          <Button
            onClick={thenClose(
              () => confirm(t("menu.end_game.confirm")) && room.control("end_game"),
            )}
          >
            {t("menu.end_game")}
          </Button>
        )}
        <Button onClick={() => confirm(t("menu.end_lesson.confirm")) && room.control("end_lesson")}>
          {t("menu.end_lesson")}
        </Button>
      </div>
    </Dialog>
  );
}

/** In a tab of its own, so that the lesson stays on the wall. */
function Elsewhere({ page, label }: { page: string; label: string }) {
  return (
    <a class="button" href={`${page}?room=${room.code}`} target="_blank" rel="noopener">
      {label}
    </a>
  );
}
