import { signal } from "@preact/signals";
import { Fragment } from "preact";
import type { LabKit, LayerPlan, LayerSize, ShapeQuestion, ShapeWorking } from "../protocol";
import { Button, IconButton } from "../ui/Button";
import { Choice } from "../ui/Fields";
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
/** The layer whose setting was changed last, which is where a problem is shown. */
const editedLayer = signal<number | null>(null);

export function Calculator({ kit }: { kit: LabKit }) {
  const start = kit.networks.symbols as ShapeQuestion;
  const network = chosen.value ?? start;
  const { answer, problem } = useWorking<ShapeWorking>("shapes", network);
  const working = problem ? null : answer;
  const choose = (next: ShapeQuestion, edited: number | null = null) => {
    chosen.value = next;
    editedLayer.value = edited;
  };
  const change = (changes: Partial<ShapeQuestion>, edited?: number) =>
    choose({ ...network, ...changes }, edited);
  const replace = (index: number, ...others: LayerPlan[]) =>
    change(
      { layers: network.layers.flatMap((layer, at) => (at === index ? others : layer)) },
      others.length ? index : undefined,
    );
  const alert = (
    <p class="problem" role="alert">
      {problem}
    </p>
  );

  const add = (kind: LayerPlan["kind"]) => {
    const like = start.layers.filter((layer) => layer.kind === kind).slice(0, 1);
    const firstDense = network.layers.findIndex((layer) => layer.kind === "dense");
    const layers = [...network.layers];
    layers.splice(kind === "dense" || firstDense < 0 ? layers.length : firstDense, 0, ...like);
    change({ layers });
  };

  return (
    <Panel name="shapes">
      <div class="controls">
        <Choice
          label={t("shapes.presets")}
          value={network}
          options={Object.entries(kit.networks).map(([name, preset]) => [
            preset,
            t(`blueprint.${name}` as LabKey),
          ])}
          onChange={(preset) => choose(preset)}
        />
        {(["side", "channels"] as const).map((name) => (
          <div key={name}>
            <b>{t(`shapes.${name}`)}</b>
            <NumberField
              label={t(`shapes.${name}`)}
              value={network[name]}
              range={[1, 4096]}
              whole
              onChange={(value) => change({ [name]: value })}
            />
          </div>
        ))}
      </div>
      {editedLayer.value === null && alert}
      <p class="result" role="status">
        {t("shapes.totals", {
          parameters: working ? figure(working.parameters) : "–",
          multiply_adds: working ? figure(working.multiply_adds) : "–",
        })}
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
          <tbody>
            {network.layers.map((layer, index) =>
              layer.kind === "relu" || layer.kind === "dropout" ? null : (
                <Fragment key={index}>
                  <Row
                    layer={layer}
                    size={working?.sizes[index]}
                    onChange={(...changed) => replace(index, ...changed)}
                  />
                  {problem && editedLayer.value === index && (
                    <tr class="refusal">
                      <td colSpan={COLUMNS.length + 1}>{alert}</td>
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
            onClick={() => add(kind)}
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
  layer: LayerPlan;
  size?: LayerSize;
  /** With no layer, removes this one. */
  onChange: (...layer: LayerPlan[]) => void;
}

function Row({ layer, size, onChange }: RowProps) {
  const kind = t(`layer.${layer.kind}` as LabKey);
  const field = (name: Setting) => {
    if (!SETTINGS_OF[layer.kind]?.includes(name)) return null;
    if (name === "padding" && layer.same) return t("shapes.same");
    return (
      <NumberField
        label={`${kind}: ${t(`shapes.${name}`)}`}
        value={layer[name]}
        range={SETTINGS[name]}
        whole
        onChange={(value) => onChange({ ...layer, [name]: value })}
      />
    );
  };
  return (
    <tr>
      <th scope="row">{kind}</th>
      {(Object.keys(SETTINGS) as Setting[]).map((name) => (
        <td key={name} data-label={t(`shapes.${name}`)}>
          {field(name)}
        </td>
      ))}
      {COSTS.map((name) => (
        <td key={name} data-label={t(`shapes.${name}`)}>
          {size ? costsOf(size)[name] : "–"}
        </td>
      ))}
      <td>
        <IconButton icon="bin" label={t("shapes.remove", { kind })} onClick={() => onChange()} />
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
