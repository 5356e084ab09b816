import { signal } from "@preact/signals";
import { Fragment } from "preact";
import type { LabKit, LayerPlan, LayerSize, ShapeQuestion, ShapeWorking } from "../protocol";
import { Button, IconButton } from "../ui/Button";
import { Choice } from "../ui/Fields";
import { useSingleTap } from "../ui/singleTap";
import { useWorking } from "./api";
import { NumberField, Panel } from "./Pieces";
import { figure, type LabKey, t } from "./text";

type Setting = "outputs" | "window" | "stride" | "padding";

const SETTINGS: Record<Setting, [number, number]> = {
  outputs: [1, 4096],
  window: [1, 31],
  stride: [1, 31],
  padding: [0, 31],
};
const SETTINGS_OF: Partial<Record<LayerPlan["kind"], Setting[]>> = {
  conv: ["outputs", "window", "stride", "padding"],
  pool: ["window", "stride"],
  dense: ["outputs"],
};
const COSTS = ["output", "parameters", "multiply_adds", "receptive_field"] as const;
const COLUMNS = ["layer", ...(Object.keys(SETTINGS) as Setting[]), ...COSTS] as const;

const chosen = signal<ShapeQuestion | null>(null);
/** Counts the times that rows were swapped or moved, since a field keeps what was mistyped in it. */
const layouts = signal(0);

const hasRow = ({ kind }: LayerPlan) => kind !== "relu" && kind !== "dropout";

export function Calculator({ kit }: { kit: LabKit }) {
  const start = kit.networks.symbols as ShapeQuestion;
  const network = chosen.value ?? start;
  const { answer, problem } = useWorking<ShapeWorking>("shapes", network);
  const working = problem ? null : answer;
  const misfit = working?.misfit;
  const tap = useSingleTap();
  const rowNumber = (index: number) => network.layers.slice(0, index + 1).filter(hasRow).length;
  const change = (changes: Partial<ShapeQuestion>) => (chosen.value = { ...network, ...changes });
  const layOut = (next: ShapeQuestion) => {
    chosen.value = next;
    layouts.value++;
  };
  const replace = (index: number, layer: LayerPlan) =>
    change({ layers: network.layers.map((each, at) => (at === index ? layer : each)) });
  const remove = (index: number) =>
    layOut({ ...network, layers: network.layers.filter((_, at) => at !== index) });

  const add = (kind: LayerPlan["kind"]) => {
    const like = start.layers.filter((layer) => layer.kind === kind).slice(0, 1);
    const firstDense = network.layers.findIndex((layer) => layer.kind === "dense");
    const layers = [...network.layers];
    layers.splice(kind === "dense" || firstDense < 0 ? layers.length : firstDense, 0, ...like);
    layOut({ ...network, layers });
  };

  return (
    <Panel name="shapes" problem={problem}>
      <div class="row controls">
        <Choice
          label={t("shapes.presets")}
          value={network}
          options={Object.entries(kit.networks).map(([name, preset]) => [
            preset,
            t(`blueprint.${name}` as LabKey),
          ])}
          onChange={layOut}
        />
        {(["side", "channels"] as const).map((name) => (
          <div key={`${name} ${layouts.value}`}>
            <b>{t(`shapes.${name}`)}</b>
            <NumberField
              label={t(`shapes.${name}`)}
              value={network[name]}
              range={[1, 4096]}
              onChange={(value) => change({ [name]: value })}
            />
          </div>
        ))}
      </div>
      <p class={misfit ? "totals problem" : "totals result"} role="status">
        <span class="worked">
          {misfit
            ? t("shapes.stopped", { ...misfit, number: rowNumber(misfit.layer) })
            : t("shapes.totals", {
                parameters: working ? figure(working.parameters) : "–",
                multiply_adds: working ? figure(working.multiply_adds) : "–",
              })}
        </span>
      </p>
      <div class="wide">
        <table>
          <thead>
            <tr>
              {COLUMNS.map((name) => (
                <th key={name}>{t(`shapes.${name}`)}</th>
              ))}
              <td />
            </tr>
          </thead>
          <tbody key={layouts.value}>
            {network.layers.map(
              (layer, index) =>
                hasRow(layer) && (
                  <Fragment key={index}>
                    <Row
                      number={rowNumber(index)}
                      layer={layer}
                      size={working?.sizes[index]}
                      onChange={(changed) => replace(index, changed)}
                      onRemove={() => tap("remove", () => remove(index))}
                    />
                    {misfit?.layer === index && (
                      <tr class="refusal">
                        <td colSpan={COLUMNS.length + 1}>
                          <p class="problem worked" role="alert">
                            {t("shapes.misfit", { ...misfit })}
                          </p>
                        </td>
                      </tr>
                    )}
                  </Fragment>
                ),
            )}
          </tbody>
        </table>
      </div>
      <div class="row">
        {(["conv", "pool", "dense"] as const).map((kind) => (
          <Button
            key={kind}
            disabled={network.layers.length >= kit.most_layers}
            onClick={() => tap(kind, () => add(kind))}
          >
            + {t(`layer.${kind}`)}
          </Button>
        ))}
      </div>
      <p class="quiet">{t("shapes.formulas")}</p>
    </Panel>
  );
}

interface RowProps {
  number: number;
  layer: LayerPlan;
  size?: LayerSize;
  onChange: (layer: LayerPlan) => void;
  onRemove: () => void;
}

function Row({ number, layer, size, onChange, onRemove }: RowProps) {
  const kind = t(`layer.${layer.kind}` as LabKey);
  const field = (name: Setting) => {
    if (!SETTINGS_OF[layer.kind]?.includes(name)) return null;
    if (name === "padding" && layer.same) return t("shapes.same");
    return (
      <NumberField
        label={`${kind}: ${t(`shapes.${name}`)}`}
        value={layer[name]}
        range={SETTINGS[name]}
        onChange={(value) => onChange({ ...layer, [name]: value })}
      />
    );
  };
  return (
    <tr>
      <th scope="row">{t("shapes.numbered", { number, kind })}</th>
      {(Object.keys(SETTINGS) as Setting[]).map((name) => (
        <td key={name} data-label={t(`shapes.${name}`)}>
          {field(name)}
        </td>
      ))}
      {COSTS.map((name) => (
        <td key={name} data-label={t(`shapes.${name}`)}>
          <span class="worked">{size ? costsOf(size)[name] : "–"}</span>
        </td>
      ))}
      <td>
        <IconButton icon="bin" label={t("shapes.remove", { kind })} onClick={onRemove} />
      </td>
    </tr>
  );
}

function costsOf({ side, channels, parameters, multiply_adds, receptive_field }: LayerSize) {
  return {
    output: side > 1 ? `${side} × ${side} × ${channels}` : channels,
    parameters: figure(parameters),
    multiply_adds: figure(multiply_adds),
    receptive_field: receptive_field ?? t("shapes.all"),
  };
}
