import { useState } from "preact/hooks";
import { room } from "../../net/roomConnection";
import type { MyAppeal } from "../../protocol";
import { Button } from "../../ui/Button";
import { MOVES, type Move, withSign } from "./moves";
import { t } from "./text";

interface Props {
  appeal: MyAppeal | null;
  /** Whether the throw in question has left the page. */
  earlier?: boolean;
}

/** Once opened it stays on its own throw, so that a pupil can take their time. */
export function Appeal({ appeal, earlier }: Props) {
  const [opened, setOpened] = useState<MyAppeal | null>(null);
  if (opened) {
    const claim = (move: Move) => {
      room.send({
        type: "act",
        round: opened.round,
        action: { type: "correct", move },
        seat: null,
      });
      setOpened(null);
    };
    // The question takes the link's place, so that a double tap lands on no answer.
    return (
      <div class="appeal">
        <div class="row">
          {MOVES.filter((move) => move !== opened.scored).map((move) => (
            <Button key={move} onClick={() => claim(move)}>
              {withSign(move)}
            </Button>
          ))}
          <Button onClick={() => setOpened(null)}>{t("rps.appeal.cancel")}</Button>
        </div>
        <p role="status">{t("rps.appeal.which")}</p>
      </div>
    );
  }
  if (!appeal) return null;
  const { claimed, accepted } = appeal;
  return (
    <div class="appeal">
      {claimed ? (
        <p role="status">
          {t(accepted ? "rps.appeal.accepted" : "rps.corrected", { move: withSign(claimed) })}
        </p>
      ) : (
        <button type="button" class="link" onClick={() => setOpened(appeal)}>
          {t(earlier ? "rps.correct.earlier" : "rps.correct")}
        </button>
      )}
    </div>
  );
}
