import { useEffect } from "preact/hooks";
import type { ProblemView } from "../../protocol";
import { IconButton } from "../../ui/Button";
import { muted } from "../../ui/sound";
import { say, voice } from "../../ui/speech";
import { t } from "./text";

const FRAME_ROW = 5;
const THINGS = [
  ["🍎", "🍐"],
  ["🐥", "🐸"],
  ["🐞", "🦋"],
  ["🎈", "⭐"],
];

function spoken({ kind, terms: [first = "", , second = "", , whole = ""] }: ProblemView): string {
  const wording = kind === "bond_5" || kind === "bond_10" ? "missing" : kind;
  return t(`maths.say.${wording}`, { first, second, whole });
}

interface Props {
  problem: ProblemView;
  aloud: boolean;
  /** Colours the whole card, for a pupil who cannot read how they did. */
  mood?: string;
}

/** A problem in numerals and in things to count, five to a row like the fingers of a hand. */
export function Problem({ problem, aloud, mood = "" }: Props) {
  const { terms, picture, to_count, answer } = problem;
  const words = spoken(problem);
  useEffect(() => {
    if (aloud && !muted.peek()) say(words);
  }, [aloud, words]);
  const [first, second] = THINGS[(picture.length + Number(terms[0])) % THINGS.length] ?? [];
  const places = picture.length || FRAME_ROW; // Zero is a row with nothing in it.

  return (
    <section class={`problem-card card ${mood}`}>
      <h1 class="terms" aria-label={words} aria-live="polite">
        {terms.map((term, place) => (
          <span key={place} class={term === "?" ? "unknown" : undefined}>
            {term === "?" ? (answer ?? term) : term}
          </span>
        ))}
      </h1>
      <div
        class="ten-frame"
        style={{ "--columns": Math.min(places, FRAME_ROW) }}
        aria-hidden="true"
      >
        {Array.from({ length: places }, (_, place) => (
          <span key={place} class={picture[place]}>
            {picture[place] && picture[place] !== "gap" && (
              <i>{picture[place] === "second" ? second : first}</i>
            )}
            {to_count.includes(place) && <b>{to_count.indexOf(place) + 1}</b>}
          </span>
        ))}
      </div>
      {voice.value && <IconButton icon="speak" label={t("maths.say")} onClick={() => say(words)} />}
    </section>
  );
}

export function HandsDown() {
  return (
    <section class="problem-card card">
      <p class="terms" aria-hidden="true">
        ✋⬇️
      </p>
      <h1>{t("maths.hands_down")}</h1>
    </section>
  );
}
