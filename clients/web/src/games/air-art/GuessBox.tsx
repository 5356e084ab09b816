import { useSignalEffect } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import constants from "../../constants.json";
import { room } from "../../net/roomConnection";
import { Button } from "../../ui/Button";
import { submitting } from "../../ui/Fields";
import { t } from "./text";

const COMPOSING_KEY_CODE = 229;

export function GuessBox({ open, onGuess }: { open: boolean; onGuess: (text: string) => void }) {
  const input = useRef<HTMLInputElement>(null);
  const lastGuess = useRef("");

  useEffect(() => {
    if (open) input.current?.focus({ preventScroll: true });
  }, [open]);
  useSignalEffect(() => {
    const code = room.refusal.value?.code;
    const tryAgain = code === "slow_down" || code === "paused";
    if (tryAgain && input.current && !input.current.value) input.current.value = lastGuess.current;
  });

  const send = submitting((field, form) => {
    if (!open || !field("guess").trim()) return;
    lastGuess.current = field("guess");
    onGuess(lastGuess.current);
    form.reset();
    input.current?.focus({ preventScroll: true });
  });

  return (
    <form class="guess-box" onSubmit={send}>
      <input
        ref={input}
        name="guess"
        aria-label={t("art.your_guess")}
        placeholder={t("art.your_guess")}
        maxLength={constants.guessLength}
        autoComplete="off"
        autoCapitalize="none"
        enterKeyHint="send"
        onKeyDown={(event) => {
          // That Enter picks a word in the input method. Safari marks it by key code alone.
          const composing = event.isComposing || event.keyCode === COMPOSING_KEY_CODE;
          if (composing && event.key === "Enter") event.preventDefault();
        }}
      />
      <Button primary disabled={!open}>
        {t("art.guess")}
      </Button>
    </form>
  );
}
