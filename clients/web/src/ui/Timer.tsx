import { useEffect, useState } from "preact/hooks";
import { room } from "../net/roomConnection";
import { counted } from "../text";
import { play } from "./sound";

const LOOK_EVERY_MS = 100;
const HURRY_SECONDS = 5;

/** Whole seconds until a time on the round's clock. */
export function useSecondsUntil(endsMs: number): number {
  // The last millisecond, in which the clock waits for slow connections, shows as 0.
  const left = () => Math.max(0, Math.ceil((endsMs - 1 - room.roundMs()) / 1000));
  const [, setShown] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setShown(left()), LOOK_EVERY_MS);
    return () => clearInterval(timer);
  });
  return left();
}

export function Timer({ endsMs, lengthMs }: { endsMs: number; lengthMs?: number }) {
  const seconds = useSecondsUntil(endsMs);
  const hurry = seconds <= HURRY_SECONDS;
  useEffect(() => {
    if (hurry && seconds > 0) play("tick");
  }, [hurry, seconds]);

  return (
    <div
      class={hurry && lengthMs ? "timer hurry" : "timer"}
      style={{ "--left": lengthMs ? (seconds * 1000) / lengthMs : 1 }}
      role="timer"
      aria-label={counted("seconds", seconds)}
    >
      {seconds}
    </div>
  );
}
