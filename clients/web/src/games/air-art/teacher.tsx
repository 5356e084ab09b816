import type { AirArtSettings } from "../../protocol";
import { Choice, Switch } from "../../ui/Fields";
import type { FieldsProps, GameParts } from "../gameParts";
import { BankChoice, bankInPlay } from "./BankChoice";
import { TurnControls } from "./TurnControls";
import { counted, t } from "./text";
import "./teacher.css";

const TURN_SECONDS = [30, 45, 60, 90, 120];
const MODES = ["together", "turns", "race"] as const;
const VARIATIONS = ["none", "mirror", "vanishing", "surprise"] as const;
const SWITCHES = ["speed_points", "hints", "multiple_choice", "camera_only"] as const;
const GUESS_SWITCHES = ["guesses_on_screen", "share_any_guess"] as const;

function AirArtFields({ next, settings, change, atFront }: FieldsProps<AirArtSettings>) {
  const one_camera = atFront || settings.one_camera;
  const modes = MODES.filter((mode) => !(one_camera && mode === "race"));
  const chosen = atFront && settings.mode === "race" ? null : settings.mode;
  const resolved = next.resolved?.game === "air-art" ? next.resolved.mode : chosen;
  const mode = atFront ? (chosen ?? "together") : resolved;
  return (
    <>
      {!atFront && (
        <Choice
          label={t("art.setup")}
          value={one_camera}
          options={[
            [false, t("art.setup.devices")],
            [true, t("art.setup.one_camera")],
          ]}
          help={
            one_camera ? (
              <>
                {t("art.setup.one_camera.help")}{" "}
                <a
                  href={`?list=${encodeURIComponent(bankInPlay(next.banks, settings))}`}
                  target="_blank"
                  rel="noopener"
                >
                  {t("art.print_list")}
                </a>
              </>
            ) : (
              t("art.setup.devices.help")
            )
          }
          onChange={(one_camera) => change({ one_camera, mode: null })}
        />
      )}
      <Choice
        label={t("art.mode")}
        value={chosen}
        options={[
          [null, t("art.mode.auto")],
          ...modes.map((mode): [typeof mode, string] => [mode, t(`art.mode.${mode}`)]),
        ]}
        help={t(`art.mode.${mode ?? "auto"}.help`)}
        onChange={(mode) => change({ mode })}
      />
      <BankChoice banks={next.banks} settings={settings} change={change} />
      <Choice
        label={t("art.turn_length")}
        value={settings.turn_seconds}
        options={TURN_SECONDS.map((seconds) => [seconds, counted("seconds", seconds)])}
        onChange={(turn_seconds) => change({ turn_seconds })}
      />
      <Choice
        label={t("art.variation")}
        value={settings.variation}
        options={VARIATIONS.map((variation) => [variation, t(`art.variation.${variation}`)])}
        onChange={(variation) => change({ variation })}
      />
      <div>
        {[...SWITCHES, ...(one_camera ? [] : GUESS_SWITCHES)].map((name) => (
          <Switch
            key={name}
            label={t(`art.${name}`)}
            on={settings[name]}
            onChange={(on) => change({ [name]: on })}
          />
        ))}
        <Switch
          label={t("art.computer")}
          on={settings.computer}
          onChange={(computer) => change(withComputer(settings, computer))}
        />
      </div>
    </>
  );
}

/** The computer knows only its own bank, so the teacher's is set aside while it plays. */
function withComputer({ bank, bank_before_computer }: AirArtSettings, computer: boolean) {
  return computer
    ? { computer, bank: "computer", bank_before_computer: bank_before_computer ?? bank }
    : { computer, bank: bank_before_computer ?? bank, bank_before_computer: null };
}

export default {
  setups: {
    "air-art": {
      icon: "🎨",
      Fields: AirArtFields,
      forecast: ({ mode }, rounds) => (mode ? `${t(`art.mode.${mode}`)} · ${rounds}` : rounds),
      Controls: ({ view }) =>
        view.stage?.kind === "air-art" && <TurnControls view={view} turn={view.stage} />,
    },
  },
} satisfies GameParts;
