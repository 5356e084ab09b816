import { useState } from "preact/hooks";
import { room } from "../../net/roomConnection";
import type { GuessView } from "../../protocol";
import { Button } from "../../ui/Button";
import { PeekButton } from "./PeekButton";
import { t } from "./text";

/** Unless the teacher peeks, it prints only what other pupils can already read. */
export function AllGuesses({ guesses }: { guesses: GuessView[] }) {
  const [peeking, setPeeking] = useState(false);
  if (guesses.length === 0) return <p>{t("art.no_guesses")}</p>;
  return (
    <div class="all-guesses">
      <PeekButton onHold={setPeeking} />
      <div class="guesses" role="log" aria-label={t("art.guesses")}>
        {[...guesses].reverse().map(({ number, name, text, verdict, public_text }) => (
          <p key={number} class={peeking || verdict === "right" ? verdict : undefined}>
            <bdi class="who">{name}</bdi>
            {peeking || public_text ? (
              <bdi>{peeking ? text : public_text}</bdi>
            ) : (
              <i>{t(verdict === "right" ? "art.got_it" : "art.not_shown")}</i>
            )}
            {public_text && (
              <Button onClick={() => room.use({ type: "take_down", guess: number })}>
                {t("art.take_down")}
              </Button>
            )}
          </p>
        ))}
      </div>
    </div>
  );
}
