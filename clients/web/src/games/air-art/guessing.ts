import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { room } from "../../net/roomConnection";
import type { GuessView } from "../../protocol";

/** A repeated guess gets no answer. Within this long, a stall would have been noticed. */
const FORGET_AFTER_MS = 1500;

/** Keeps each guess that is sent until it is answered, so that none seems lost in a stall. */
export function useGuessing(guesses: GuessView[]) {
  const [unanswered, setUnanswered] = useState<string[]>([]);
  const forget = () => setUnanswered([]);

  const lastAnswered = guesses.filter(({ mine }) => mine).at(-1)?.number;
  useLayoutEffect(forget, [lastAnswered, room.refusal.value]);
  const isStalled = room.stalled.value;
  useEffect(() => {
    if (isStalled || !unanswered.length) return;
    const timer = setTimeout(forget, FORGET_AFTER_MS);
    return () => clearTimeout(timer);
  }, [isStalled, unanswered]);

  const send = (text: string) => {
    room.act({ type: "guess", text, made_ms: Math.round(room.roundMs()) });
    setUnanswered((before) => [...new Set([...before, text])]);
  };
  return { unanswered, send };
}
