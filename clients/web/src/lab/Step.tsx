import { signal } from "@preact/signals";
import { listOf } from "../locale";
import type { LabKit, StepWorking } from "../protocol";
import { Button } from "../ui/Button";
import { Choice } from "../ui/Fields";
import { useWorking } from "./api";
import { type Grid, Numbers, Pixels } from "./Grids";
import { Bar, Panel, Part } from "./Pieces";
import { figure, type LabKey, percents, significant, t } from "./text";

const STAGES = ["start", "forward", "loss", "backward", "update"] as const;
type Stage = (typeof STAGES)[number];

const RATES = [0.01, 0.1, 1];
const CLASSES = [0, 1];

const picture = signal<Grid>([
  [1, 0, 0],
  [1, 1, 0],
  [0, 1, 1],
]);
const truth = signal(0);
const rate = signal(0.1);
const learned = signal<number[] | null>(null);
const stage = signal(0);

const reached = (name: Stage) => stage.value >= STAGES.indexOf(name);
const className = (index: number) => t(`step.class_${index}` as LabKey);

export function Step({ kit }: { kit: LabKit }) {
  const parameters = learned.value ?? kit.parameters;
  const { answer, problem } = useWorking<StepWorking>("step", {
    picture: picture.value,
    truth: truth.value,
    learning_rate: rate.value,
    parameters,
  });
  const now = STAGES[stage.value] ?? "start";
  const advance = () => {
    if (now === "update") learned.value = answer?.updated ?? null;
    stage.value = (stage.value + 1) % STAGES.length;
  };

  return (
    <Panel name="step" problem={problem}>
      <div class="row stepper">
        <Button primary onClick={advance}>
          {t(`step.after_${now}`)}
        </Button>
        <Button icon="undo" onClick={() => ([learned.value, stage.value] = [null, 0])}>
          {t("step.reset")}
        </Button>
        <p role="status">{t(`step.at_${now}`)}</p>
      </div>
      {answer && (
        <div class="halves">
          <div class="parts">
            <Example />
            <Forward working={answer} />
          </div>
          <Parameters parameters={parameters} working={answer} />
        </div>
      )}
    </Panel>
  );
}

function Example() {
  return (
    <Part title="step.picture">
      <Pixels
        label={t("step.picture")}
        values={picture.value}
        onChange={(change) => (picture.value = change(picture.value))}
      />
      <Choice
        label={t("step.truth")}
        value={truth.value}
        options={CLASSES.map((index) => [index, className(index)])}
        onChange={(index) => (truth.value = index)}
      />
    </Part>
  );
}

function Forward({ working }: { working: StepWorking }) {
  const precisely = (value = 0) => figure(value, 3, 3);
  return (
    <>
      <Part title="step.kernel">
        <Numbers label={t("step.kernel")} values={working.kernel} />
        <Choice
          label={t("rate")}
          value={rate.value}
          options={RATES.map((each) => [each, figure(each)])}
          onChange={(each) => (rate.value = each)}
        />
      </Part>
      <div class="later" data-reached={reached("forward")}>
        <Part title="step.responses">
          <Numbers label={t("step.responses")} values={working.responses} />
        </Part>
        <Part title="step.features">
          <Numbers label={t("step.features")} values={working.features} />
        </Part>
        <Part title="step.chances">
          {working.chances.map((chance, index) => (
            <Bar
              key={index}
              label={className(index)}
              value={chance}
              text={percents(working.chances)[index]}
            />
          ))}
          <p class="quiet">
            {t("step.logits", { logits: listOf(working.logits.map((each) => figure(each, 3))) })}
          </p>
        </Part>
      </div>
      <div class="later" data-reached={reached("loss")}>
        <Part title="loss">
          <p class="result">
            {precisely(working.loss)}
            {reached("update") && ` → ${precisely(working.loss_after)}`}
          </p>
          <p class="quiet">
            {t("step.minus_log", { chance: significant(working.chances[truth.value] ?? 0) })}
          </p>
        </Part>
      </div>
    </>
  );
}

function Parameters({ parameters, working }: { parameters: number[]; working: StepWorking }) {
  const names = t("step.names").split("|");
  const columns: [LabKey, number[], Stage][] = [
    ["step.value", parameters, "start"],
    ["step.gradient", working.gradients, "backward"],
    ["step.check", working.differences, "backward"],
    ["step.new_value", working.updated, "update"],
  ];
  return (
    <div class="part">
      <p class="quiet">{t("step.nudged")}</p>
      <table>
        <thead>
          <tr>
            <th>{t("step.parameter")}</th>
            {columns.map(([title]) => (
              <th key={title}>{t(title)}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {names.map((name, index) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              {columns.map(([title, values, from]) => (
                <td key={title}>{reached(from) && figure(values[index] ?? 0, 3, 3)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <p class="later" data-reached={reached("backward")}>
        <span>{t(working.agree ? "step.agree" : "step.kink")}</span>
      </p>
    </div>
  );
}
