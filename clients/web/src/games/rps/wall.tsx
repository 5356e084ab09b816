import type { DuelView, MachineView, Tally, ThrowView } from "../../protocol";
import { Standings } from "../../ui/Standings";
import type { GameParts, WallView } from "../gameParts";
import { AtFront } from "./AtFront";
import { Beat } from "./Beat";
import { Bout, sideName } from "./Bout";
import { useOverdueNotice } from "./overdue";
import { Table } from "./Table";
import { anyThrown, throwNews } from "./tally";
import { t } from "./text";

const MANY_BOUTS = 18;

function WallThrow({ view, game }: { view: WallView; game: ThrowView }) {
  const { machine, duel } = game;
  const front = game.lanes.length ? view.scene.front : null;
  return (
    <div class={front ? "play-area throw at-front" : "play-area throw"}>
      <div class="play-main" key={view.scene.round?.id}>
        {front ? <AtFront view={view} game={game} front={front} /> : <OnDevices game={game} />}
      </div>
      <div class="play-side">
        {machine && <Running tally={machine.so_far} />}
        {front && duel?.bouts.map((bout, place) => <Bout key={place} bout={bout} />)}
        {duel ? <Table standings={duel.standings} /> : <Standings teams={view.scene.teams} />}
      </div>
    </div>
  );
}

function OnDevices({ game }: { game: ThrowView }) {
  const { machine, duel, phase, schedule } = game;
  useOverdueNotice(game);
  return (
    <>
      {phase !== "revealed" && (
        <Beat schedule={schedule}>
          {duel ? <Bouts duel={duel} /> : <h1 class="beat">{t("rps.how")}</h1>}
        </Beat>
      )}
      {phase === "revealed" && machine && <AgainstMachine machine={machine} />}
      {phase === "revealed" && duel && <Bouts duel={duel} />}
      {machine && <p class="banner">{machineNote(machine, game)}</p>}
    </>
  );
}

function machineNote(machine: MachineView, { schedule, phase }: ThrowView): string {
  if (machine.training) return t("rps.training.wall");
  if (phase === "confirming") return t("rps.confirming");
  const { right, predictions } = machine;
  if (predictions) return t("rps.guesses_right", { right, predictions });
  return t(`rps.lead.${machine.predictor}`, { ms: schedule.reveal_ms - schedule.cutoff_ms });
}

function AgainstMachine({ machine: { this_throw, training } }: { machine: MachineView }) {
  if (!this_throw || training) return <h1 class="beat">{t("rps.next")}</h1>;
  if (!anyThrown(this_throw)) return <h1 class="beat">{throwNews(this_throw)}</h1>;
  return (
    <div class="beat">
      <h1>{throwNews(this_throw)}</h1>
      <ul class="tally">
        {(["wins", "draws", "losses"] as const).map((kind) => (
          <li key={kind} class={kind}>
            <strong>{this_throw[kind]}</strong>
            {t(`rps.tally.${kind}`)}
          </li>
        ))}
      </ul>
    </div>
  );
}

function Running({ tally: { wins, losses } }: { tally: Tally }) {
  return (
    <div class="versus card">
      <p>
        <strong>🙌 {wins}</strong>
        {t("rps.class")}
      </p>
      <p>
        <strong>🤖 {losses}</strong>
        {t("rps.machine")}
      </p>
    </div>
  );
}

function Bouts({ duel: { bouts, stage, champion, walkover } }: { duel: DuelView }) {
  return (
    <div class={bouts.length > MANY_BOUTS ? "bouts many" : "bouts"}>
      <h1>
        {champion
          ? t("duel.champion", { name: sideName(champion) })
          : t(walkover ? "duel.walkovers" : "duel.stage", { stage })}
      </h1>
      {bouts.map((bout, place) => (
        <Bout key={place} bout={bout} />
      ))}
    </div>
  );
}

export default {
  wallStages: {
    rps: {
      Show: ({ view, stage }) => <WallThrow view={view} game={stage} />,
      isOpenEnded: ({ duel }) => !!duel?.knockout,
    },
  },
} satisfies GameParts;
