import type { MathsView, TeamProgress } from "../../protocol";
import { teamName } from "../../text";
import { Standings } from "../../ui/Standings";
import { TeamLabel, teamClass } from "../../ui/Team";
import { Timer } from "../../ui/Timer";
import type { GameParts, WallView } from "../gameParts";
import { Calculator } from "./Calculator";
import { FrontMaths } from "./FrontMaths";
import { HandsDown, Problem } from "./Problem";
import { t } from "./text";

function WallMaths({ view, maths }: { view: WallView; maths: MathsView }) {
  const { problem, teams, ends_ms } = maths;
  const sum = (part: (team: TeamProgress) => number) => teams.reduce((n, t) => n + part(t), 0);
  const over = maths.phase === "revealed";
  const voided = view.scene.teams.every(({ team }) => view.scene.round?.void_for.includes(team));
  const counts = {
    done: sum((team) => team.right ?? team.done),
    of: sum((team) => (over && maths.own_pace ? team.done : team.of)),
  };
  return (
    <div class="play-area">
      <div class="play-main">
        {maths.phase === "ready" && <HandsDown />}
        {problem && <Problem problem={problem} aloud={maths.spoken} />}
        {!problem && maths.phase !== "ready" && <Race teams={teams} />}
      </div>
      <div class="play-side">
        <div class="play-status">
          <p class="banner" role="status">
            {voided ? t("round.void") : t(over ? "maths.were_right" : "maths.done", counts)}
          </p>
          {ends_ms !== null && <Timer endsMs={ends_ms} lengthMs={maths.problem_ms} />}
        </div>
        <Standings teams={view.scene.teams} />
      </div>
    </div>
  );
}

function Race({ teams }: { teams: TeamProgress[] }) {
  return (
    <div class="race">
      <h1>{t("maths.own_pace")}</h1>
      <ul>
        {teams.map(({ team, done, of }) => (
          <li key={team} class={teamClass(team)}>
            <TeamLabel team={team} />
            <span />
            <strong>
              {done}/{of}
            </strong>
            <progress value={done} max={of} aria-label={teamName(team)} />
          </li>
        ))}
      </ul>
    </div>
  );
}

export default {
  wallStages: {
    "finger-maths": {
      Show: ({ view, stage }) =>
        view.scene.front ? (
          <FrontMaths view={view} front={view.scene.front} maths={stage} />
        ) : (
          <WallMaths view={view} maths={stage} />
        ),
    },
    calculator: { Show: Calculator },
  },
} satisfies GameParts;
