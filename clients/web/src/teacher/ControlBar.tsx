import { useEffect, useState } from "preact/hooks";
import { CameraDialog, startAtFront } from "../front/SetUp";
import { setups } from "../games/allGames";
import type { Setup } from "../games/gameParts";
import { room } from "../net/roomConnection";
import type { NextGame, TeacherView } from "../protocol";
import { counted, t } from "../text";
import { Button, NewTab } from "../ui/Button";
import { ignoreSecondClick } from "../ui/singleTap";
import { useSecondsUntil } from "../ui/Timer";
import { downloadLog } from "./api";
import { ClassPanel, PoorLinks } from "./ClassPanel";
import { forecastText, GamePanel } from "./GamePanel";
import { GamePicker } from "./GamePicker";
import { JoinCheck } from "./JoinCheck";
import { Menu } from "./Menu";
import type { Panel, PanelProps } from "./panel";
import { ScoresPanel } from "./ScoresPanel";

const REACTION_MS = 600;

export function ControlBar({ view }: { view: TeacherView }) {
  const [Opened, setOpened] = useState<Panel | null>(null);
  const open = (panel: Panel) => setOpened(() => panel);
  const setup: Setup | undefined = setups[view.game as keyof typeof setups];
  const panel = setup?.panel;
  const { phase, front } = view.scene;
  return (
    <nav class="control-bar" aria-label={t("teacher.controls")} onClickCapture={ignoreSecondClick}>
      <div>
        {phase === "lobby" && view.next_game && (
          <InLobby view={view} next={view.next_game} open={open} />
        )}
        {(phase === "round" || phase === "results") && <InGame view={view} setup={setup} />}
        {phase === "podium" && (
          <>
            {front && (
              <Button primary icon="undo" onClick={() => startAtFront(front.camera)}>
                {t("front.play_again")}
              </Button>
            )}
            <Button primary={!front} icon="play" onClick={() => room.control("lobby")}>
              {t("teacher.play_again")}
            </Button>
            <Button icon="download" onClick={() => downloadLog(room.code, "csv")}>
              {t("teacher.download")}
            </Button>
          </>
        )}
        {(phase === "results" || phase === "podium") && <ReplayLink view={view} />}
        {phase !== "lobby" && view.appeals.length > 0 && (
          <Button icon="flag" onClick={() => open(ScoresPanel)}>
            {counted("teacher.appeals", view.appeals.length)}
          </Button>
        )}
        {phase !== "lobby" && panel && (
          <Button onClick={() => open(panel.Show)}>{panel.title()}</Button>
        )}
      </div>
      <div>
        {front?.camera && (
          <Button icon="camera" onClick={() => open(CameraDialog)}>
            {t("camera.title")}
          </Button>
        )}
        <Button icon="people" onClick={() => open(ClassPanel)}>
          {t("teacher.class")}
          <PoorLinks view={view} />
        </Button>
        <Button icon="menu" onClick={() => open(Menu)}>
          {t("teacher.more")}
        </Button>
      </div>
      {Opened && <Opened view={view} open={open} onClose={() => setOpened(null)} />}
    </nav>
  );
}

function InLobby({ view, next, open }: Omit<PanelProps, "onClose"> & { next: NextGame }) {
  // Where the game cannot start, the button leads to the settings that would let it.
  const start = () => (next.obstacle ? open(GamePanel) : room.control("start"));
  return (
    <>
      <Button primary icon="play" onClick={start}>
        {t("teacher.start", { game: t(`game.${next.chosen.game}`) })}
      </Button>
      <Button icon="dice" onClick={() => open(GamePicker)}>
        {t("teacher.games")}
      </Button>
      <Button icon="settings" onClick={() => open(GamePanel)}>
        {t("teacher.settings")}
      </Button>
      {view.stage ? (
        <Button onClick={() => room.practise(null)}>{t("teacher.show_code")}</Button>
      ) : (
        <Button onClick={() => open(JoinCheck)}>{t("check.title")}</Button>
      )}
      <p class="forecast">{forecastText(next)}</p>
    </>
  );
}

function InGame({ view, setup }: { view: TeacherView; setup?: Setup }) {
  const { pause, round, phase } = view.scene;
  const skipLabel = (view.stage && setup?.skipLabel?.(view.stage)) ?? t("teacher.skip");
  const justMovedOn = useJustChanged(`${round?.id} ${phase}`);
  return (
    <>
      <Button
        primary={!!pause}
        icon={pause ? "play" : "pause"}
        onClick={() => room.control(pause ? "resume" : "pause")}
      >
        {t(pause === "calling_up" ? "front.go" : pause ? "teacher.resume" : "teacher.pause")}
      </Button>
      <Button icon="skip" disabled={justMovedOn} onClick={() => room.skip(view.scene)}>
        {phase === "round" ? skipLabel : t("teacher.next")}
        {!pause && !!round?.next_round_ms && <SecondsLeft endsMs={round.next_round_ms} />}
      </Button>
      {pause !== "calling_up" && setup?.Controls && <setup.Controls view={view} />}
    </>
  );
}

/** A press in the moment after a change was meant for what went before it. */
function useJustChanged(value: string): boolean {
  const [settled, setSettled] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), REACTION_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return settled !== value;
}

function SecondsLeft({ endsMs }: { endsMs: number }) {
  return (
    <span class="seconds-left" aria-hidden="true">
      {useSecondsUntil(endsMs)}
    </span>
  );
}

function ReplayLink({ view: { scene } }: { view: TeacherView }) {
  const round = scene.round ? `&round=${scene.round.id}` : "";
  return (
    <NewTab href={`desk?room=${room.code}${round}`}>
      {t(round ? "teacher.replay" : "teacher.report")}
    </NewTab>
  );
}
