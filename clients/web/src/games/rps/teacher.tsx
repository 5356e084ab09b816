import constants from "../../constants.json";
import type { DuelSettings, MachineSettings } from "../../protocol";
import { joinNames } from "../../text";
import { Choice } from "../../ui/Fields";
import type { FieldsProps, GameParts } from "../gameParts";
import { Predictions } from "./Predictions";
import { type TextKey, t } from "./text";
import "./teacher.css";

const PACES_MS = { quick: 400, normal: 700, slow: 1400, slowest: 2500 };

function Pace({ settings, change }: Pick<FieldsProps<{ move_ms: number }>, "settings" | "change">) {
  return (
    <Choice
      label={t("rps.pace")}
      value={settings.move_ms}
      options={Object.entries(PACES_MS).map(([name, ms]) => [ms, t(`rps.pace.${name}` as TextKey)])}
      onChange={(move_ms) => change({ move_ms })}
    />
  );
}

function MachineFields(props: FieldsProps<MachineSettings>) {
  const { settings, change, atFront } = props;
  const leadMs = settings.lead_ms ?? constants.usualLeadMs[atFront ? "ours" : settings.predictor];
  const presets = Object.entries(constants.leadPresetsMs).map(([name, ms]): [number, string] => [
    ms,
    t(`rps.preset.${name}` as TextKey, { ms }),
  ]);
  return (
    <>
      <div>
        <Choice
          label={t("rps.lead")}
          value={leadMs}
          options={presets}
          onChange={(lead_ms) => change({ lead_ms })}
        />
        <label class="stack">
          <input
            type="range"
            min={Math.min(...presets.map(([ms]) => ms))}
            max={constants.longestLeadMs}
            step={10}
            value={leadMs}
            onInput={(event) => change({ lead_ms: event.currentTarget.valueAsNumber })}
          />
          <span class="quiet">{t("rps.lead.help", { ms: leadMs })}</span>
        </label>
      </div>
      <Pace settings={settings} change={change} />
      {!atFront && <PredictorFields {...props} />}
    </>
  );
}

function PredictorFields({ settings, change, view }: FieldsProps<MachineSettings>) {
  return (
    <>
      <Choice
        label={t("rps.predictor")}
        value={settings.predictor}
        options={[
          ["ours", t("rps.predictor.ours")],
          ["classic", t("rps.predictor.classic")],
        ]}
        help={t(`rps.predictor.${settings.predictor}.help`)}
        onChange={(predictor) => change({ predictor, lead_ms: null })}
      />
      {settings.predictor === "classic" && (
        <div class="stack">
          <label>
            {t("rps.training")}
            <select
              value={settings.training}
              onChange={({ currentTarget: { value } }) =>
                change({ training: Number(value) || (value as "own" | "artificial") })
              }
            >
              <option value="own">{t("rps.training.own")}</option>
              <option value="artificial">{t("rps.training.artificial")}</option>
              {view.seats.map(({ seat, names }) => (
                <option key={seat} value={seat}>
                  {t("rps.training.one", { name: joinNames(names) })}
                </option>
              ))}
            </select>
          </label>
        </div>
      )}
    </>
  );
}

function DuelFields({ settings, change, atFront }: FieldsProps<DuelSettings>) {
  return (
    <>
      {!atFront && (
        <Choice
          label={t("duel.sides")}
          value={settings.teams}
          options={[
            [false, t("duel.pupils")],
            [true, t("teacher.teams")],
          ]}
          help={t(settings.teams ? "duel.teams.help" : "duel.pupils.help")}
          onChange={(teams) => change({ teams })}
        />
      )}
      <Choice
        label={t("duel.format")}
        value={settings.format}
        options={[
          ["league", t("duel.league")],
          ["bracket", t("duel.bracket")],
        ]}
        help={t(`duel.${settings.format}.help`)}
        onChange={(format) => change({ format })}
      />
      <Pace settings={settings} change={change} />
    </>
  );
}

export default {
  setups: {
    rps: {
      icon: "🤖",
      Fields: MachineFields,
      skipLabel: (stage) =>
        stage.kind === "rps" && stage.machine?.training ? t("teacher.skip_training") : undefined,
      panel: { title: () => t("figures.title"), Show: Predictions },
    },
    duel: { icon: "✌️", Fields: DuelFields, ignoresRounds: ({ format }) => format === "bracket" },
  },
} satisfies GameParts;
