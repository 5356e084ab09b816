// The parts of a turn that the wall and the pupil page both show.
import type { ComponentProps } from "preact";
import { Canvas } from "../../ink/Canvas";
import type { BoardView, GuessView, TurnView } from "../../protocol";
import { joinNames } from "../../text";
import { Icon } from "../../ui/Icon";
import { Timer } from "../../ui/Timer";
import { counted, t } from "./text";

export const LETTERS = ["A", "B", "C", "D"];

export function Hint({ turn: { hint, hint_right_to_left } }: { turn: TurnView }) {
  const words: TurnView["hint"][] = [[]];
  for (const cell of hint) {
    if (cell === " ") words.push([]);
    else words.at(-1)?.push(cell);
  }
  const spoken = words.map((word) => {
    const cells = word.map((cell) => cell ?? t("art.blank")).join(" ");
    return word.some(Boolean) ? cells : counted("art.letters", word.length);
  });
  return (
    <span
      class={hint.length > 16 ? "hint long" : "hint"}
      dir={hint_right_to_left ? "rtl" : "ltr"}
      role="img"
      aria-label={spoken.join(", ")}
    >
      {words.map((word, place) => (
        <span key={place} class="word">
          {word.map((cell, at) => (
            <span key={at} class={cell ? "given" : undefined}>
              {cell}
            </span>
          ))}
        </span>
      ))}
    </span>
  );
}

/** Stands empty while the board shows the countdown, unless it is `countingIn` for want of one. */
export function TurnTimer({ turn, countingIn }: { turn: TurnView; countingIn?: boolean }) {
  if (turn.ends_ms === null || (turn.phase === "ready" && !countingIn))
    return <div class="timer idle" />;
  return (
    <Timer endsMs={turn.ends_ms} lengthMs={turn.phase === "drawing" ? turn.turn_ms : undefined} />
  );
}

export function isInking({ phase, ends_ms }: TurnView): boolean {
  return phase === "drawing" && ends_ms !== null;
}

/** The page may still hold ink that is no longer to be shown, so that gets no canvas. */
export function TurnCanvas({
  board,
  ...rest
}: { board: BoardView } & Omit<ComponentProps<typeof Canvas>, "number">) {
  if (board.visible) return <Canvas number={board.number} {...rest} />;
  return (
    <div class="canvas-space">
      <div class="canvas">
        <p class="canvas-cover">{t("art.board_hidden")}</p>
      </div>
    </div>
  );
}

export function CameraWait({ wait }: { wait: NonNullable<TurnView["camera_wait"]> }) {
  return (
    <div class="camera-wait">
      <Timer endsMs={wait.ends_ms} />
      <p role="status">
        {wait.mine ? t("art.wait.yours") : t("art.wait.camera", { name: joinNames(wait.artists) })}
      </p>
    </div>
  );
}

export function Twist({ turn }: { turn: TurnView }) {
  return turn.twist === "none" ? null : <p class="chip twist">{t(`art.twist.${turn.twist}`)}</p>;
}

export function Computer({ board }: { board?: BoardView }) {
  if (!board?.computer || (board.ended && board.computer.answer_ms === null)) return null;
  const { guess, answer_ms } = board.computer;
  const idea = guess ? t("art.computer.guess", { word: guess }) : t("art.computer.thinking");
  return (
    <p class={answer_ms === null ? "banner computer" : "banner computer good"} role="status">
      <span role="img" aria-label={t("art.computer.says")}>
        🤖
      </span>
      {answer_ms === null
        ? idea
        : t("art.computer.got_it", { seconds: Math.round(answer_ms / 1000) })}
    </p>
  );
}

interface GuessesProps {
  guesses: GuessView[];
  /** This pupil's own, on their way to the server. */
  unanswered?: string[];
}

export function Guesses({ guesses, unanswered = [] }: GuessesProps) {
  return (
    <div class="guesses" role="log" aria-label={t("art.guesses")}>
      {[...unanswered].reverse().map((text) => (
        <p key={text} class="unanswered">
          <bdi class="who">{t("art.you")}</bdi>
          <bdi>{text}</bdi>
          <strong>{t("art.sending")}</strong>
        </p>
      ))}
      {[...guesses].reverse().map(({ number, name, text, verdict, mine }) => (
        <p key={number} class={verdict}>
          {verdict === "right" && <Icon name="check" />}
          <bdi class="who">{mine ? t("art.you") : name}</bdi>
          <bdi>{text ?? t("art.got_it")}</bdi>
          {verdict === "close" && <strong>{t("art.close")}</strong>}
        </p>
      ))}
    </div>
  );
}

/** Why a turn ended, where that is not plain to see. */
export function endingText(turn: TurnView): string {
  const endings = new Set(turn.guessing.boards.map((board) => board.ended));
  const [only] = endings;
  return endings.size === 1 && only ? t(`art.ended.${only}`) : "";
}
