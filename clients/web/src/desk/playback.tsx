import { useEffect, useState } from "preact/hooks";
import { IconButton } from "../ui/Button";
import { t } from "./text";

/** A position from 0 to `end` that can be set, or can run by itself. */
export function usePlayback(start: number, end: number, perSecond: number) {
  const [at, setAt] = useState(start);
  const [playing, setPlaying] = useState(false);

  useEffect(() => {
    if (!playing) return;
    const [from, beganMs] = [at >= end ? 0 : at, performance.now()];
    let frame = requestAnimationFrame(function advance() {
      const next = from + Math.floor((perSecond * (performance.now() - beganMs)) / 1000);
      setAt(Math.min(next, end));
      if (next < end) frame = requestAnimationFrame(advance);
      else setPlaying(false);
    });
    return () => cancelAnimationFrame(frame);
  }, [playing]);

  function scrub(event: Event) {
    setPlaying(false);
    setAt((event.currentTarget as HTMLInputElement).valueAsNumber);
  }
  const playButton = (
    <IconButton
      icon={playing ? "pause" : "play"}
      label={t(playing ? "replay.pause" : "replay.play")}
      onClick={() => setPlaying(!playing)}
    />
  );
  return {
    at,
    playButton,
    slider: { max: end, value: at, onInput: scrub },
  };
}
