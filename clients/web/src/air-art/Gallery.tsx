import { Board } from "../ink/Board";
import { room } from "../net/room";
import type { TurnView } from "../protocol";
import { t, teamName } from "../text";
import { IconButton } from "../ui/Button";
import { TeamLabel, teamClass } from "../ui/Team";
import type { WallView } from "../wall/Wall";

export function blank(board: number): void {
  room.send({ type: "blank", board });
}

export function voidWrittenWord(round: number, team: number | null): void {
  room.send({ type: "void", round, team, note: t("art.written_word") });
}

/** Every team's board in a race. The teacher can blank or void each in one tap. */
export function Gallery({ view, turn }: { view: WallView; turn: TurnView }) {
  const { round } = view.scene;
  const { boards } = turn.guessing;
  return (
    <ul class="gallery">
      {boards.map(({ number, artist, right, guessers }) => (
        <li key={number} class={teamClass(number)}>
          <Board number={number} />
          <div class="caption">
            <TeamLabel team={number} />
            <bdi>{artist}</bdi>
            <strong>
              {round?.void_for.includes(number)
                ? t("void")
                : t("art.right_of", { right, guessers })}
            </strong>
            {view.role === "teacher" && round && (
              <>
                <IconButton
                  icon="eraser"
                  label={t("art.blank_team", { team: teamName(number) })}
                  onClick={() => blank(number)}
                />
                <IconButton
                  icon="flag"
                  label={t("art.void_team", { team: teamName(number) })}
                  onClick={() => voidWrittenWord(round.id, number)}
                />
              </>
            )}
          </div>
        </li>
      ))}
    </ul>
  );
}
