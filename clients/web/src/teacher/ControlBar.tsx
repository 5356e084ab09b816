import { useEffect, useState } from "preact/hooks";
import { TurnControls } from "../games/air-art/TurnControls";
import { Predictions } from "../games/rps/Predictions";
import { BoardsPanel } from "../microbit/BoardsPanel";
import { room } from "../net/room";
import type { NextGame, TeacherView } from "../protocol";
import { counted, t } from "../text";
import { Button } from "../ui/Button";
import { useSecondsUntil } from "../ui/Timer";
import { downloadLog } from "./api";
import { CameraLink } from "./CameraLink";
import { ClassPanel } from "./ClassPanel";
import { forecastText, GamePanel } from "./GamePanel";
import { GamePicker } from "./GamePicker";
import { JoinCheck } from "./JoinCheck";
import { Lessons } from "./Lessons";
import { Menu } from "./Menu";
import { PhoneLink } from "./PhoneLink";
import { ScoresPanel } from "./ScoresPanel";

export interface PanelProps {
  view: TeacherView;
  open: (panel: PanelName) => void;
  onClose: () => void;
}

export type PanelName =
  | "games"
  | "predictions"
  | "game"
  | "class"
  | "boards"
  | "scores"
  | "joinCheck"
  | "lessons"
  | "phone"
  | "cameraLink"
  | "menu";

const REACTION_MS = 600;

const PANELS = {
  games: GamePicker,
  predictions: Predictions,
  game: GamePanel,
  class: ClassPanel,
  boards: BoardsPanel,
  scores: ScoresPanel,
  joinCheck: JoinCheck,
  lessons: Lessons,
  phone: PhoneLink,
  cameraLink: CameraLink,
  menu: Menu,
};

export function ControlBar({ view }: { view: TeacherView }) {
  const [panel, open] = useState<PanelName | null>(null);
  const Panel = panel && PANELS[panel];
  const { phase } = view.scene;
  return (
    <nav class="control-bar" aria-label={t("teacher.controls")} onClickCapture={ignoreSecondClick}>
      <div>
        {phase === "lobby" && view.next_game && (
          <InLobby view={view} next={view.next_game} open={open} />
        )}
        {(phase === "round" || phase === "results") && <InGame view={view} />}
        {phase === "podium" && (
          <>
            <Button primary icon="play" onClick={() => room.control("lobby")}>
              {t("teacher.play_again")}
            </Button>
            <Button icon="download" onClick={() => downloadLog(room.code, "csv")}>
              {t("teacher.download")}
            </Button>
          </>
        )}
        {(phase === "results" || phase === "podium") && <ReplayLink view={view} />}
        {phase !== "lobby" && view.appeals.length > 0 && (
          <Button icon="flag" onClick={() => open("scores")}>
            {counted("teacher.appeals", view.appeals.length)}
          </Button>
        )}
        {phase !== "lobby" && view.game === "rps" && (
          <Button onClick={() => open("predictions")}>{t("figures.title")}</Button>
        )}
      </div>
      <div>
        <Button icon="people" onClick={() => open("class")}>
          {t("teacher.class")}
        </Button>
        <Button icon="menu" onClick={() => open("menu")}>
          {t("teacher.more")}
        </Button>
      </div>
      {Panel && <Panel view={view} open={open} onClose={() => open(null)} />}
    </nav>
  );
}

/** A button rearranges what is round it, so the second of a double would land on something else. */
function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail < 2 || !(event.target as Element).closest(".button")) return;
  event.stopPropagation();
  event.preventDefault();
}

function skipLabel({ scene, stage }: TeacherView) {
  if (scene.phase !== "round") return "teacher.next";
  if (stage?.kind === "finger-maths" && stage.own_pace) return "teacher.finish";
  return stage?.kind === "rps" && stage.machine?.training
    ? "teacher.skip_training"
    : "teacher.skip";
}

function InLobby({ view, next, open }: Omit<PanelProps, "onClose"> & { next: NextGame }) {
  // Where the game cannot start, the button leads to the settings that would let it.
  const start = () => (next.obstacle ? open("game") : room.control("start"));
  return (
    <>
      <Button primary icon="play" onClick={start}>
        {t("teacher.start", { game: t(`game.${next.chosen.game}`) })}
      </Button>
      <Button icon="dice" onClick={() => open("games")}>
        {t("teacher.games")}
      </Button>
      <Button icon="settings" onClick={() => open("game")}>
        {t("teacher.settings")}
      </Button>
      {view.stage ? (
        <Button onClick={() => room.practise(null)}>{t("teacher.show_code")}</Button>
      ) : (
        <Button onClick={() => open("joinCheck")}>{t("check.title")}</Button>
      )}
      <p class="forecast">{forecastText(next)}</p>
    </>
  );
}

function InGame({ view }: { view: TeacherView }) {
  const { pause, round, phase } = view.scene;
  const justMovedOn = useJustChanged(`${round?.id} ${phase}`);
  return (
    <>
      <Button
        primary={!!pause}
        icon={pause ? "play" : "pause"}
        onClick={() => room.control(pause ? "resume" : "pause")}
      >
        {t(pause ? "teacher.resume" : "teacher.pause")}
      </Button>
      <Button icon="skip" disabled={justMovedOn} onClick={() => room.skip(view.scene)}>
        {t(skipLabel(view))}
        {!pause && !!round?.next_round_ms && <SecondsLeft endsMs={round.next_round_ms} />}
      </Button>
      {view.stage?.kind === "air-art" && <TurnControls view={view} turn={view.stage} />}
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
    <a class="button" href={`desk?room=${room.code}${round}`} target="_blank" rel="noopener">
      {t(round ? "teacher.replay" : "teacher.report")}
    </a>
  );
}
