import { room } from "../../net/roomConnection";
import type { TeacherView } from "../../protocol";
import { Button } from "../../ui/Button";
import { t } from "./text";

interface Props {
  view: TeacherView;
  board: number;
  /** Those that could read the board. Null stands for everyone. */
  teams: (number | null)[];
}

/** Undo has a place of its own, so the second tap of a double finds only a disabled button. */
export function CanvasButtons({ view, board, teams }: Props) {
  const round = view.scene.round?.id ?? 0;
  const voids = view.corrections.filter(
    ({ kind, round_id, team }) =>
      kind === "round_voided" && round_id === round && teams.includes(team),
  );
  const voided = voids.some(({ team }) => team === teams[0]);
  const makeVoid = () => {
    for (const team of teams) room.send({ type: "void", round, team, note: t("art.written_word") });
  };
  const undo = () => {
    for (const { number } of voids) room.send({ type: "undo_correction", correction: number });
  };
  return (
    <>
      <Button icon="eraser" onClick={() => room.send({ type: "blank", board })}>
        {t("art.blank_board")}
      </Button>
      <span class="undoable">
        <Button icon="flag" disabled={voided} onClick={makeVoid}>
          {t("art.void_word")}
        </Button>
        <span class={voided ? undefined : "unused"}>
          <Button primary icon="undo" onClick={undo}>
            {t("art.undo_void")}
          </Button>
        </span>
      </span>
    </>
  );
}
