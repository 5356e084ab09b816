import { useState } from "preact/hooks";
import { room } from "../../net/roomConnection";
import type { TeacherView, TurnView } from "../../protocol";
import { teamName } from "../../text";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { TeamLabel, teamClass } from "../../ui/Team";
import { AllGuesses } from "./AllGuesses";
import { CanvasButtons } from "./CanvasButtons";
import { Gallery } from "./Gallery";
import { PeekButton } from "./PeekButton";
import { t } from "./text";

interface Props {
  view: TeacherView;
  turn: TurnView;
}

/** The teacher's buttons for a turn. Whatever is secret shows only when asked for. */
export function TurnControls({ view, turn }: Props) {
  const [lookingIn, setLookingIn] = useState(false);
  const live = turn.phase !== "revealed";
  const race = turn.mode === "race";
  return (
    <>
      {turn.one_camera && <Calls turn={turn} open={view.scene.phase === "round"} />}
      {turn.one_camera && turn.brush && (
        <Button onClick={() => room.act({ type: "show_prompt" })}>{t("art.show_word")}</Button>
      )}
      {live && <Peek prompt={turn.prompt} />}
      {!race && <CanvasButtons view={view} board={0} teams={[null]} />}
      {!turn.one_camera && (
        <Button onClick={() => setLookingIn(true)}>
          {t(race ? "art.look_in" : "art.all_guesses")}
        </Button>
      )}
      {turn.camera_wait && (
        <Button onClick={() => room.act({ type: "await_camera", waiting: false })}>
          {t("art.wait.end")}
        </Button>
      )}
      {lookingIn && (
        <Dialog
          title={t(race ? "art.look_in" : "art.all_guesses")}
          wide
          onClose={() => setLookingIn(false)}
        >
          {race && <Gallery view={view} turn={turn} />}
          <AllGuesses guesses={turn.guessing.raw_guesses} />
        </Dialog>
      )}
    </>
  );
}

function Calls({ turn, open }: { turn: TurnView; open: boolean }) {
  if (turn.phase === "ready" && !turn.showing) {
    return (
      <Button primary icon="play" onClick={() => room.act({ type: "begin" })}>
        {t("art.begin")}
      </Button>
    );
  }
  return (
    <div class="calls row">
      <span>{t("art.who_got_it")}</span>
      {turn.guessing.can_win.map((team) => (
        <Button
          key={team}
          class={teamClass(team)}
          label={t("art.team_got_it", { team: teamName(team) })}
          disabled={!open || turn.phase === "ready"}
          onClick={() => room.act({ type: "award", team })}
        >
          <TeamLabel team={team} />
        </Button>
      ))}
    </div>
  );
}

function Peek({ prompt }: { prompt: string | null }) {
  const [held, setHeld] = useState(false);
  return (
    <span class="peek">
      <PeekButton onHold={setHeld} />
      <span role="status">{held && <bdi class="card">{prompt}</bdi>}</span>
    </span>
  );
}
