import { useEffect, useState } from "preact/hooks";
import type { LabKit, LookInside, RunEpoch, RunHistory, RunSummary } from "../protocol";
import { useWorking } from "./api";
import { Canvas, SYMBOLS, strokes } from "./Canvas";
import { Curves } from "./Curves";
import { Maps, tint } from "./Grids";
import { Camera } from "./LiveHand";
import { Bar, Part } from "./Pieces";
import { percent, percents, symbolName, t } from "./text";

// A laptop trains all twelve epochs in a blink, so they are shown no faster than this.
const EPOCH_MS = 250;

/** One run, at any epoch that it has reached. Until the slider is moved, that is the latest. */
export function Inside({ kit, run }: { kit: LabKit; run: RunSummary }) {
  const [picked, setPicked] = useState<number | null>(null);
  const history = useWorking<RunHistory>(`runs/${run.id}`, undefined, run.epoch);
  const [revealed, setRevealed] = useState(0);
  const latest = Math.min(revealed, run.epoch ?? 0, (history.answer?.epochs.length ?? 1) - 1);
  const epochs = history.answer?.epochs.slice(0, latest + 1) ?? [];
  useEffect(() => {
    setPicked(null);
    setRevealed(0);
  }, [run.id]);
  useEffect(() => {
    const timer = setTimeout(() => setRevealed(latest + 1), EPOCH_MS);
    return () => clearTimeout(timer);
  }, [run.id, latest]);

  const epoch = Math.min(picked ?? latest, latest);
  const question = { epoch, strokes: strokes.value };
  const { answer: look, problem } = useWorking<LookInside>(`runs/${run.id}/look`, question);
  const shown = epochs[epoch];
  if (!shown || !look) return <p class="problem">{history.problem || problem}</p>;

  return (
    <>
      <label class="epochs">
        <b>{t("network.epoch", { epoch, last: kit.epochs })}</b>
        <input
          type="range"
          max={kit.epochs}
          value={epoch}
          onInput={(event) => setPicked(event.currentTarget.valueAsNumber)}
        />
      </label>
      <div class="parts">
        <Part title="board.title">
          <Canvas mostPoints={kit.most_points} />
        </Part>
        <Part title="network.says">
          <p class="result" role="status">
            {look.answer === null ? t("network.blank") : symbolName(look.answer)}
          </p>
          {look.chances.map((chance, symbol) => (
            <Bar
              key={symbol}
              label={symbolName(symbol)}
              value={look.answer === null ? 0 : chance}
              text={look.answer === null ? "–" : percents(look.chances)[symbol]}
              strong={symbol === look.answer}
            />
          ))}
          <p class="problem">{problem}</p>
          <Camera />
          {isSecureContext && <p class="quiet">{t("board.air")}</p>}
        </Part>
        {(["loss", "accuracy"] as const).map((measure) => (
          <Part key={measure} title={measure}>
            <Curves measure={measure} epochs={epochs} lastEpoch={kit.epochs} shown={epoch} />
          </Part>
        ))}
        <Confusion epoch={shown} />
        <Layers look={look} />
      </div>
    </>
  );
}

function Layers({ look }: { look: LookInside }) {
  const [first = [], second = []] = look.activations;
  const rows = [
    ["network.picture", [look.picture]],
    ["network.filters", look.filters],
    ["network.first_maps", first],
    ["network.second_maps", second],
  ] as const;
  return (
    <Part title="network.inside">
      {rows.map(([title, maps]) => (
        <div key={title}>
          <p class="quiet">{t(title)}</p>
          <Maps label={t(title)} maps={[...maps]} />
        </div>
      ))}
    </Part>
  );
}

function Confusion({ epoch: { confusion, accuracy } }: { epoch: RunEpoch }) {
  return (
    <Part title="network.confusion">
      <table class="confusion">
        <thead>
          <tr>
            <td />
            {SYMBOLS.map((said) => (
              <th key={said}>{t("network.said", { symbol: symbolName(said) })}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {confusion.map((counts, truth) => (
            <tr key={truth}>
              <th scope="row">{symbolName(truth)}</th>
              {counts.map((count, said) => (
                <td key={said} style={tint(said === truth ? count : -count, confusion)}>
                  {count}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <p>{t("network.held_out", { right: percent(accuracy) })}</p>
    </Part>
  );
}
