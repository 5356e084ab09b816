import { useEffect } from "preact/hooks";
import type { Scene, ShowingView, TurnView } from "../../protocol";
import { teamName } from "../../text";
import { play } from "../../ui/sound";
import { teamClass } from "../../ui/Team";
import { Timer } from "../../ui/Timer";
import { Twist } from "./Pieces";
import { t } from "./text";

interface Props {
  scene: Scene;
  turn: TurnView;
  showing: ShowingView;
}

/** Covers the wall while the artist reads the prompt and the class looks away. */
export function Showing({ scene, turn, showing: { step, ends_ms } }: Props) {
  useEffect(() => {
    if (step === "look_back") play("fanfare");
  }, [step]);

  const board = turn.guessing.boards[0];
  const team = board?.team ?? 0;
  const name = scene.front?.by_name && board?.artist;
  const artist = name || t("art.artist_of", { team: teamName(team) });
  // Eyes open during a pause, and have to close again before it ends.
  const closing = step === "look_away" || (step === "prompt" && !!scene.pause);
  const prompt = step === "prompt" && !closing && turn.prompt;
  return (
    <div class={`showing ${teamClass(team)}`} role="status">
      {closing && (
        <>
          <p class="order">{t("art.close_eyes", { name: artist })}</p>
          <Timer endsMs={ends_ms} />
          <p>{t("art.until_tune")}</p>
        </>
      )}
      {prompt && (
        <>
          <p>{t("art.you_draw")}</p>
          <bdi class="prompt" style={{ fontSize: sizeToFill(prompt) }}>
            {prompt}
          </bdi>
          <Twist turn={turn} />
        </>
      )}
      {step === "look_back" && <p class="order">{t("art.open_eyes")}</p>}
    </div>
  );
}

/** The longest word must fit across the wall, and a sentence must fit in its area. */
function sizeToFill(prompt: string): string {
  const longest = Math.max(...prompt.split(" ").map((word) => word.length));
  return `min(50cqh, ${140 / longest}cqw, ${110 / Math.sqrt(prompt.length)}cqmin)`;
}
