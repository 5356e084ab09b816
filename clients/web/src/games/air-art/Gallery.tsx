import type { TurnView } from "../../protocol";
import { teamName } from "../../text";
import { TeamLabel, teamClass } from "../../ui/Team";
import type { WallView } from "../gameParts";
import { CanvasButtons } from "./CanvasButtons";
import { TurnCanvas } from "./Pieces";
import { t } from "./text";

/** Every team's board in a race. The teacher can blank or void each in one tap. */
export function Gallery({ view, turn }: { view: WallView; turn: TurnView }) {
  return (
    <ul class="gallery">
      {turn.guessing.boards.map((board) => {
        const { number, artist, guests, right, guessers } = board;
        return (
          <li key={number} class={teamClass(number)} aria-label={teamName(number)}>
            <TurnCanvas board={board} />
            <div class="caption">
              {[number, ...guests].map((team) => (
                <TeamLabel key={team} team={team} />
              ))}
              <bdi>{artist}</bdi>
              <strong>
                {view.scene.round?.void_for.includes(number)
                  ? t("void")
                  : t("art.right_of", { right, guessers })}
              </strong>
              {view.role === "teacher" && (
                <div class="canvas-buttons">
                  <CanvasButtons view={view} board={number} teams={[number, ...guests]} />
                </div>
              )}
            </div>
          </li>
        );
      })}
    </ul>
  );
}
