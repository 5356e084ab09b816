import { useEffect, useRef, useState } from "preact/hooks";
import constants from "../../constants.json";
import { Download } from "../../desk/Downloads";
import { queryOf } from "../../desk/place";
import { usePlayback } from "../../desk/playback";
import { named } from "../../desk/text";
import { Drawing } from "../../ink/drawing";
import { Painter } from "../../ink/painter";
import { number } from "../../locale";
import type { ReplayDrawing, ReplayGuess, RoundReplay } from "../../protocol";
import { teamName } from "../../text";
import { Button } from "../../ui/Button";
import { Switch } from "../../ui/Fields";
import { saveAs } from "../../ui/saveAs";
import type { GameParts } from "../gameParts";
import { t } from "./text";
import "./desk.css";

const TENTHS = { minimumFractionDigits: 1, maximumFractionDigits: 1 };

const [WIDTH, HEIGHT] = [2 * constants.boardWidth, 2 * constants.boardHeight];
const STEPS_IN_A_SECOND = 20;

function clock(atMs: number, beganMs: number) {
  return t("replay.seconds", { seconds: number(Math.max(0, atMs - beganMs) / 1000, TENTHS) });
}

function DrawingReplay({ room, replay }: { room: string; replay: RoundReplay }) {
  const { drawing, number, began_ms: beganMs } = replay;
  // It starts just before the first ink or guess, and not with the countdown.
  const firstInkMs = drawing?.marks.find(([op]) => op === constants.ops.start)?.[1];
  const firstMs = Math.min(firstInkMs ?? Infinity, replay.guesses[0]?.at_ms ?? replay.length_ms);
  const stepMs = 1000 / STEPS_IN_A_SECOND;
  const steps = Math.ceil((replay.length_ms - firstMs) / stepMs) + 1;
  const { at, playButton, slider } = usePlayback(steps, steps, STEPS_IN_A_SECOND);
  const atMs = Math.min(firstMs + (at - 1) * stepMs, replay.length_ms);
  const [hidden, setHidden] = useState(drawing?.withdrawn);

  return (
    <div class="with-side">
      <div class="stack">
        {!drawing && <p>{t("replay.no_ink")}</p>}
        {hidden && (
          <p class="row">
            {t("replay.withdrawn")}
            <Button onClick={() => setHidden(false)}>{t("replay.show_anyway")}</Button>
          </p>
        )}
        {drawing && !hidden && <Picture drawing={drawing} atMs={atMs} />}
        <div class="transport">
          {playButton}
          <input
            type="range"
            {...slider}
            aria-label={t("replay.time")}
            aria-valuetext={clock(atMs, beganMs)}
          />
          <span>{clock(atMs, beganMs)}</span>
        </div>
        {drawing && <Saving drawing={drawing} room={room} round={number} />}
      </div>
      <Guesses
        guesses={replay.guesses.filter((guess) => guess.at_ms <= atMs)}
        seat={replay.parts[replay.shown ?? 0]?.seat}
        beganMs={beganMs}
      />
    </div>
  );
}

/** Paints marks in their order, up to whatever time it is next given. */
function projector(canvas: HTMLCanvasElement, marks: ReplayDrawing["marks"]) {
  const painter = new Painter(canvas);
  let [drawing, next, shownMs] = [new Drawing(), 0, 0];
  return (untilMs: number) => {
    if (untilMs < shownMs) [drawing, next] = [new Drawing(), 0];
    for (shownMs = untilMs; next < marks.length; next++) {
      const [op = 0, atMs = 0, x = 0, y = 0, colour = 0, width = 0] = marks[next] ?? [];
      if (atMs > untilMs) break;
      drawing.apply({ op, atMs, x, y, colour, width });
    }
    painter.paint(drawing);
  };
}

function drawnBy({ artist, team }: ReplayDrawing): string {
  if (artist !== null) return t("replay.drawn_by", { artist });
  return team === null
    ? t("replay.drawn_by.class")
    : t("replay.drawn_by.team", { team: teamName(team) });
}

function Picture({ drawing, atMs }: { drawing: ReplayDrawing; atMs: number }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const show = useRef<(untilMs: number) => void>(null);
  useEffect(() => {
    show.current ??= canvas.current && projector(canvas.current, drawing.marks);
    show.current?.(atMs);
  }, [atMs]);
  const label = drawnBy(drawing);
  return <canvas ref={canvas} width={WIDTH} height={HEIGHT} role="img" aria-label={label} />;
}

function Saving({ drawing, room, round }: { drawing: ReplayDrawing; room: string; round: number }) {
  const stem = `handplay-${room}-${round}`;
  const query = queryOf({ room, round, artist: drawing.artist });
  async function savePng() {
    const picture = new Image();
    picture.src = `data:image/svg+xml,${encodeURIComponent(drawing.svg)}`;
    await picture.decode();
    const canvas = Object.assign(document.createElement("canvas"), {
      width: WIDTH,
      height: HEIGHT,
    });
    canvas.getContext("2d")?.drawImage(picture, 0, 0, WIDTH, HEIGHT);
    canvas.toBlob((png) => png && saveAs(png, `${stem}.png`));
  }
  const saveSvg = () => saveAs(new Blob([drawing.svg], { type: "image/svg+xml" }), `${stem}.svg`);
  return (
    <div class="row">
      <strong>{drawnBy(drawing)}</strong>
      <Button icon="download" onClick={savePng}>
        {t("replay.png")}
      </Button>
      <Button icon="download" onClick={saveSvg}>
        {t("replay.svg")}
      </Button>
      <Download path={`export/path${query}`} fileName={`${stem}-path.csv`}>
        {t("replay.path")}
      </Download>
    </div>
  );
}

interface GuessesProps {
  guesses: ReplayGuess[];
  seat?: number | null;
  beganMs: number;
}

/** Text that the game kept from the class waits to be asked for: this page may be on the wall. */
function Guesses({ guesses, seat, beganMs }: GuessesProps) {
  const [uncovered, setUncovered] = useState(false);
  const textOf = ({ text, verdict }: ReplayGuess) =>
    uncovered || verdict !== "withheld" ? (text ?? t("replay.erased")) : "•••";
  return (
    <div class="stack guesses-made">
      <h3>{t("replay.guesses")}</h3>
      {guesses.some((guess) => uncovered || textOf(guess) === "•••") && (
        <Switch label={t("replay.show_guesses")} on={uncovered} onChange={setUncovered} />
      )}
      {!guesses.length && <p class="quiet">{t("replay.no_guesses")}</p>}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long list scrolls by keyboard */}
      <ol tabIndex={0} aria-label={t("replay.guesses")}>
        {[...guesses].reverse().map((guess, index) => (
          <li key={index} class={`is-${guess.verdict} ${guess.seat === seat ? "own" : ""}`}>
            <b>
              <bdi>{textOf(guess)}</bdi>
            </b>
            <span class="quiet">
              <bdi>{guess.name}</bdi> · {clock(guess.at_ms, beganMs)} ·{" "}
              {named("verdict", guess.verdict)}
            </span>
          </li>
        ))}
      </ol>
    </div>
  );
}

export default {
  replays: {
    "air-art": { Show: (props) => <DrawingReplay key={props.replay.drawing?.artist} {...props} /> },
  },
} satisfies GameParts;
