import { effect, signal } from "@preact/signals";
import { keepCameraInStep, settingUp } from "../front/frontCamera";
import { SetUp } from "../front/SetUp";
import { resumeCable } from "../microbit/cable";
import { linkedRoom, showRoomInAddress } from "../net/address";
import { room } from "../net/roomConnection";
import type { RoomSummary, TeacherView } from "../protocol";
import { joinNames, refusalText, t, teamName } from "../text";
import { Button } from "../ui/Button";
import { Notice, showPage } from "../ui/Page";
import { announce } from "../ui/Toast";
import { Wall } from "../wall/Wall";
import { ask, downloadLog, goToNewRoom, openRoom } from "./api";
import { ControlBar } from "./ControlBar";
import { DamageNotice } from "./DamageNotice";
import { refuseIfDisplaced, teacherKey } from "./key";
import { PromptList } from "./PromptList";
import { FirewallNotice, hasQuit, QuitButton, Stopped } from "./ThisComputer";
import "../styles/teacher.css";

const bankToPrint = new URLSearchParams(location.search).get("list");
const problem = signal("");

/** The linked room, or else the lesson under way, or else a new one. */
async function enter(): Promise<void> {
  showRoomInAddress(linkedRoom);
  if (!isSecureContext) throw new Error(t("refused.insecure"));
  refuseIfDisplaced();
  const underWay = (each: RoomSummary) => each.open && !each.simulated;
  const code =
    linkedRoom || ((await ask<RoomSummary[]>("rooms")).find(underWay)?.code ?? (await openRoom()));
  showRoomInAddress(code);
  room.enter(code, { type: "teach", key: teacherKey });
}

/** This page is on the wall, so whole names are kept for the panels that the teacher opens. */
function asTheClassSeesIt(view: TeacherView): TeacherView {
  const seats = view.seats.map((seat, at) => ({
    ...seat,
    names: view.notes[at]?.shown_names ?? [],
  }));
  return { ...view, seats };
}

function announceLateJoiners(): void {
  let known: Set<number> | null = null;
  effect(() => {
    const view = room.view.value;
    if (view?.role !== "teacher") return;
    for (const { seat, names, team } of asTheClassSeesIt(view).seats) {
      if (known && !known.has(seat) && view.notes.some((note) => note.seat === seat && note.late)) {
        announce(t("teacher.late", { name: joinNames(names), team: teamName(team) }));
      }
    }
    known = new Set(view.seats.map(({ seat }) => seat));
  });
}

function TeacherPage() {
  const view = room.view.value;
  const refusal = room.refusal.value;
  if (hasQuit.value) return <Stopped />;
  if (view?.role === "teacher") {
    const awaitsFirstPupil = view.scene.phase === "lobby" && !view.seats.length && !settingUp.value;
    return (
      <Wall view={asTheClassSeesIt(view)}>
        <ControlBar view={view} />
        {settingUp.value && view.next_game && <SetUp view={view} next={view.next_game} />}
        {awaitsFirstPupil && <FirewallNotice />}
        <DamageNotice />
      </Wall>
    );
  }
  if (refusal?.code === "lesson_over") {
    return (
      <Notice title={t("refused.lesson_over")}>
        <Button primary onClick={goToNewRoom}>
          {t("teacher.new_lesson")}
        </Button>
        <Button icon="download" onClick={() => downloadLog(room.code, "csv")}>
          {t("teacher.download")}
        </Button>
        <QuitButton />
      </Notice>
    );
  }
  const trouble = problem.value || (refusal?.final && refusalText(refusal));
  if (!trouble) return <Notice title={t("link.connecting")} />;
  return (
    <Notice title={t("teacher.cannot_open")}>
      <p>{trouble}</p>
      <QuitButton />
    </Notice>
  );
}

if (bankToPrint) {
  showPage(() => <PromptList bank={bankToPrint} />);
} else {
  enter().catch((error: Error) => (problem.value = error.message));
  announceLateJoiners();
  keepCameraInStep();
  resumeCable();
  showPage(TeacherPage);
}
