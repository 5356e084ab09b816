import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { room } from "../../net/roomConnection";
import type { Schedule } from "../../protocol";
import { playHere } from "../../ui/sound";
import { t } from "./text";

const CALLS = ["ready", "rock", "paper", "scissors", "shoot", "wait"] as const;
const NEAR_MS = 1200;
const SOUND_AHEAD_MS = 120;

interface Props {
  schedule: Schedule;
  /** Shown in its place until the first beat is near. */
  children?: ComponentChildren;
}

/** Rock, paper, scissors, shoot: by the server's clock, so that every device is in step. */
export function Beat({ schedule, children }: Props) {
  const beats = [...schedule.beats_ms, schedule.reveal_ms];
  const marks = [(beats[0] ?? 0) - NEAR_MS, ...beats, schedule.end_ms];
  const reached = () => marks.filter((at) => at <= room.roundMs()).length - 1;
  const [step, setStep] = useState(reached);

  useEffect(() => {
    const unsounded = beats.filter((at) => at > room.roundMs());
    let frame = requestAnimationFrame(function follow() {
      setStep(reached());
      const inMs = (unsounded[0] ?? Infinity) - room.roundMs();
      if (inMs < SOUND_AHEAD_MS) playHere(unsounded.shift() === beats.at(-1) ? "go" : "tick", inMs);
      frame = requestAnimationFrame(follow);
    });
    return () => cancelAnimationFrame(frame);
  }, []);

  if (step < 0 && children) return <>{children}</>;
  const call = CALLS[step] ?? "ready";
  return (
    <div class={`beat ${call}`}>
      <p key={step} class="fist" aria-hidden="true">
        {call === "shoot" ? "💥" : call === "wait" ? "⏳" : "✊"}
      </p>
      <h1 aria-live={call === "shoot" ? "assertive" : "off"}>{t(`rps.call.${call}`)}</h1>
      <p class="pips" aria-hidden="true">
        {beats.map((at, place) => (
          <i key={at} class={place < step ? "lit" : undefined} />
        ))}
      </p>
    </div>
  );
}
