import { activities, setups } from "../games/allGames";
import { MicrobitsPanel } from "../microbit/MicrobitsPanel";
import { room } from "../net/roomConnection";
import { SignedInAs, SignOutButton } from "../teachers/OnThisServer";
import { t } from "../text";
import { Button, NewTab } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { downloadLog } from "./api";
import { CameraLink } from "./CameraLink";
import { JoinCheck } from "./JoinCheck";
import { Lessons } from "./Lessons";
import { PhoneLink } from "./PhoneLink";
import type { PanelProps } from "./panel";
import { ScoresPanel } from "./ScoresPanel";
import { QuitButton } from "./ThisComputer";

export function Menu({ view, open, onClose }: PanelProps) {
  const { phase } = view.scene;
  const panels = Object.values(setups).flatMap(({ panel }) => panel ?? []);
  const thenClose = (action: () => void) => () => {
    action();
    onClose();
  };
  return (
    <Dialog title={t("teacher.more")} onClose={onClose}>
      <SignedInAs />
      <div class="menu">
        <NewTab href={`screen?room=${room.code}#screen=${room.welcome.value?.token}`}>
          {t("menu.screen")}
        </NewTab>
        {phase === "lobby" &&
          Object.entries(activities).map(([name, { teacherLabel }]) => (
            <Button
              key={name}
              onClick={thenClose(() => room.practise(name as keyof typeof activities))}
            >
              {teacherLabel()}
            </Button>
          ))}
        {view.scene.played && (
          <Button onClick={() => open(ScoresPanel)}>{t("scores.title")}</Button>
        )}
        <NewTab href={`lists?room=${room.code}`}>{t("menu.lists")}</NewTab>
        <NewTab href={`desk?room=${room.code}`}>{t("menu.desk")}</NewTab>
        <NewTab href={`lab?room=${room.code}`}>{t("menu.lab")}</NewTab>
        <Button onClick={() => open(MicrobitsPanel)}>{t("microbit.title")}</Button>
        {panels.map(({ title, Show }) => (
          <Button key={title()} onClick={() => open(Show)}>
            {title()}
          </Button>
        ))}
        <Button onClick={() => open(PhoneLink)}>{t("phone.title")}</Button>
        <Button onClick={() => open(CameraLink)}>{t("camera_link.title")}</Button>
        <Button onClick={() => open(JoinCheck)}>{t("check.title")}</Button>
        <Button onClick={() => downloadLog(room.code, "csv")}>{t("teacher.download")}</Button>
        <Button onClick={() => open(Lessons)}>{t("lessons.title")}</Button>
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
        <SignOutButton />
        <QuitButton />
      </div>
    </Dialog>
  );
}
