import type { FingerMathsSettings } from "../../protocol";
import { Choice, Switch } from "../../ui/Fields";
import { voice } from "../../ui/speech";
import type { FieldsProps, GameParts } from "../gameParts";
import { counted, t } from "./text";

const KINDS = ["show", "add", "subtract", "missing", "bond_5", "bond_10"] as const;
const PROBLEM_SECONDS = [10, 20, 30, 60];

function MathsFields({ settings, change, atFront }: FieldsProps<FingerMathsSettings>) {
  const timed = atFront || !settings.own_pace;
  const toggle = (kind: string, on: boolean) => {
    const kinds = KINDS.filter((each) => (each === kind ? on : settings.kinds.includes(each)));
    change(kinds.length ? { kinds: kinds as FingerMathsSettings["kinds"] } : {});
  };
  return (
    <>
      <fieldset>
        <legend>{t("maths.kinds")}</legend>
        {KINDS.map((kind) => (
          <Switch
            key={kind}
            label={t(`maths.kind.${kind}`)}
            on={settings.kinds.includes(kind)}
            onChange={(on) => toggle(kind, on)}
          />
        ))}
      </fieldset>
      <div class="stack">
        <Choice
          label={t("maths.up_to")}
          value={settings.up_to}
          options={[
            [5, t("maths.up_to.5")],
            [10, t("maths.up_to.10")],
          ]}
          onChange={(up_to) => change({ up_to })}
        />
        {!atFront && (
          <Choice
            label={t("maths.pace")}
            value={settings.own_pace}
            options={[
              [false, t("maths.together")],
              [true, t("maths.own_pace")],
            ]}
            onChange={(own_pace) => change({ own_pace })}
          />
        )}
        {timed && (
          <Choice
            label={t("maths.time")}
            value={settings.problem_seconds}
            options={PROBLEM_SECONDS.map((seconds) => [seconds, counted("seconds", seconds)])}
            onChange={(problem_seconds) => change({ problem_seconds })}
          />
        )}
      </div>
      <div>
        <Switch
          label={t(voice.value ? "maths.spoken" : "maths.spoken.no_voice")}
          on={settings.spoken}
          onChange={(spoken) => change({ spoken })}
        />
        {timed && (
          <Switch
            label={t("maths.speed_points")}
            on={settings.speed_points}
            onChange={(speed_points) => change({ speed_points })}
          />
        )}
      </div>
    </>
  );
}

export default {
  setups: {
    "finger-maths": {
      icon: "🙌",
      Fields: MathsFields,
      roundsLabel: () => t("maths.problems"),
      forecast: ({ own_pace }, rounds) => (own_pace ? t("maths.own_pace") : rounds),
      skipLabel: (stage) => {
        if (stage.kind !== "finger-maths") return undefined;
        if (stage.phase === "marking") return t("teacher.next");
        return stage.own_pace ? t("teacher.finish") : undefined;
      },
    },
  },
} satisfies GameParts;
