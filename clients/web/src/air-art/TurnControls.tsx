import { useState } from "preact/hooks";
import { room } from "../net/room";
import type { TeacherView, TurnView } from "../protocol";
import { t, teamName } from "../text";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { TeamLabel, teamClass } from "../ui/Team";
import { blank, Gallery, voidWrittenWord } from "./Gallery";
import { Guesses } from "./Pieces";

interface Props {
  view: TeacherView;
  turn: TurnView;
}

/** The teacher's buttons for a turn. Whatever is secret shows only when asked for. */
export function TurnControls({ view, turn }: Props) {
  const [lookingIn, setLookingIn] = useState(false);
  const live = turn.phase !== "revealed";
  const race = turn.mode === "race";
  const round = view.scene.round?.id ?? 0;
  return (
    <>
      {turn.one_camera && live && <Calls turn={turn} />}
      {live && <Peek prompt={turn.prompt} />}
      {!race && (
        <>
          <Button icon="eraser" onClick={() => blank(0)}>
            {t("art.blank_board")}
          </Button>
          <Button icon="flag" onClick={() => voidWrittenWord(round, null)}>
            {t("art.void_word")}
          </Button>
        </>
      )}
      {!turn.one_camera && (
        <Button onClick={() => setLookingIn(true)}>
          {t(race ? "art.look_in" : "art.all_guesses")}
        </Button>
      )}
      {lookingIn && (
        <Dialog
          title={t(race ? "art.look_in" : "art.all_guesses")}
          wide
          onClose={() => setLookingIn(false)}
        >
          {race && <Gallery view={view} turn={turn} />}
          {turn.guessing.raw_guesses.length === 0 && <p>{t("art.no_guesses")}</p>}
          <Guesses guesses={turn.guessing.raw_guesses} />
        </Dialog>
      )}
    </>
  );
}

function Calls({ turn }: { turn: TurnView }) {
  if (turn.phase === "ready") {
    return (
      <Button primary icon="play" onClick={() => room.act({ type: "begin" })}>
        {t("art.begin")}
      </Button>
    );
  }
  return (
    <div class="calls">
      <span>{t("art.who_got_it")}</span>
      {turn.guessing.can_win.map((team) => (
        <button
          key={team}
          type="button"
          class={`button ${teamClass(team)}`}
          aria-label={t("art.team_got_it", { team: teamName(team) })}
          onClick={() => room.act({ type: "award", team })}
        >
          <TeamLabel team={team} />
        </button>
      ))}
    </div>
  );
}

function Peek({ prompt }: { prompt: string | null }) {
  const [held, setHeld] = useState(false);
  const release = () => setHeld(false);
  return (
    <span class="peek">
      <button
        type="button"
        class="button"
        onPointerDown={() => setHeld(true)}
        onKeyDown={(event) => setHeld(event.key === " " || event.key === "Enter")}
        onPointerUp={release}
        onPointerLeave={release}
        onKeyUp={release}
        onBlur={release}
        onContextMenu={(event) => event.preventDefault()}
      >
        <Icon name="eye" />
        {t("art.peek")}
      </button>
      <span role="status">{held && <bdi class="card">{prompt}</bdi>}</span>
    </span>
  );
}
