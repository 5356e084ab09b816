import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import type { LabBench, LabKit, RunSummary } from "../protocol";
import { report } from "../teacher/api";
import { Button, IconButton } from "../ui/Button";
import { Choice, Switch } from "../ui/Fields";
import { ask, useWorking } from "./api";
import { Inside } from "./Inside";
import { Panel } from "./Pieces";
import { figure, percent, t } from "./text";

const [BUSY_POLL_MS, IDLE_POLL_MS] = [400, 2000];
const RATES = [0.0001, 0.001, 0.01, 0.1, 1];

const pooling = signal(true);
const rate = signal(0.01);
/** With none picked, the page follows the newest run that has something to show. */
const pickedRun = signal<number | null>(null);

const isUnfinished = ({ state }: RunSummary) => state === "waiting" || state === "training";

export function Network({ kit }: { kit: LabKit }) {
  const [polls, setPolls] = useState(0);
  const poll = () => setPolls((count) => count + 1);
  const { answer: bench, problem } = useWorking<LabBench>("bench", undefined, polls);
  useEffect(() => {
    const timer = setTimeout(poll, bench?.runs.some(isUnfinished) ? BUSY_POLL_MS : IDLE_POLL_MS);
    return () => clearTimeout(timer);
  }, [bench]);
  const send = (path: string, method: string, body?: object) =>
    ask<LabBench>(path, method, body).finally(poll);

  const train = async () => {
    const settings = { pooling: pooling.value, learning_rate: rate.value };
    pickedRun.value = (await send("runs", "POST", settings)).runs.at(-1)?.id ?? null;
  };
  const begun = bench?.runs.filter((run) => run.epoch !== null) ?? [];
  const shown = begun.find((run) => run.id === pickedRun.value) ?? begun.at(-1);

  return (
    <Panel name="network" problem={problem}>
      {bench && !bench.may_train && !bench.runs.length && (
        <p class="note">{t("network.watching")}</p>
      )}
      {bench?.may_train && (
        <div class="row controls">
          <Button primary icon="play" onClick={() => train().catch(report)}>
            {t("network.train")}
          </Button>
          <Choice
            label={t("rate")}
            value={rate.value}
            options={RATES.map((each) => [each, figure(each, 4)])}
            onChange={(each) => (rate.value = each)}
          />
          <Switch
            label={t("network.pooling")}
            on={pooling.value}
            onChange={(on) => (pooling.value = on)}
          />
          {bench.permission && (
            <Switch
              label={t("network.pupils_may_train")}
              on={bench.permission.pupils_may_train}
              onChange={(on) => send("permission", "PUT", { pupils_may_train: on }).catch(report)}
            />
          )}
        </div>
      )}
      <ul class="runs" aria-label={t("network.runs")}>
        {[...(bench?.runs ?? [])].reverse().map((run) => (
          <li key={run.id}>
            <RunButton run={run} shown={run === shown} />
            {run.may_cancel && (
              <IconButton
                icon="close"
                label={t("run.cancel", { id: run.id })}
                onClick={() => send(`runs/${run.id}`, "DELETE").catch(report)}
              />
            )}
          </li>
        ))}
      </ul>
      {shown && <Inside kit={kit} run={shown} />}
    </Panel>
  );
}

function RunButton({ run, shown }: { run: RunSummary; shown: boolean }) {
  const { id, state, settings, epoch, accuracy } = run;
  const progress = state === "training" && epoch === null ? "starting" : state;
  return (
    <Button pressed={shown} disabled={epoch === null} onClick={() => (pickedRun.value = id)}>
      <span>{t(`run.${progress}`, { id, epoch: epoch ?? 0, right: percent(accuracy ?? 0) })}</span>
      <small>
        {t(settings.pooling ? "run.pooled" : "run.unpooled", {
          rate: figure(settings.learning_rate, 4),
        })}
      </small>
      <small>
        {t("shapes.totals", {
          parameters: figure(run.parameters),
          multiply_adds: figure(run.multiply_adds),
        })}
      </small>
    </Button>
  );
}
