// Finger Maths at the front of the class: a large problem over a lane for each team.
import { useEffect } from "preact/hooks";
import { Lanes } from "../../front/Lanes";
import { room } from "../../net/roomConnection";
import type { FrontView, MathsView } from "../../protocol";
import { Button } from "../../ui/Button";
import { SingleTaps } from "../../ui/singleTap";
import { play } from "../../ui/sound";
import { Timer } from "../../ui/Timer";
import type { WallView } from "../gameParts";
import { CameraLane, MarkedLane } from "./LaneAnswers";
import { HandsDown, Problem } from "./Problem";
import { t } from "./text";
import "./front.css";

interface Props {
  view: WallView;
  front: FrontView;
  maths: MathsView;
}

export function FrontMaths({ view, front, maths }: Props) {
  const { problem, phase, lanes } = maths;
  const InLane = front.camera ? CameraLane : MarkedLane;
  const cheer = phase === "revealed" && lanes.some(({ state }) => state === "right");
  useEffect(() => {
    if (cheer) play("right");
  }, [cheer]);
  return (
    <div class={front.camera ? "front-maths" : "front-maths together"}>
      <header>
        {problem ? <Problem problem={problem} aloud={maths.spoken} /> : <HandsDown />}
        <div class="front-status">
          <Status view={view} front={front} maths={maths} />
        </div>
      </header>
      <Lanes front={front}>
        {(lane, place) => {
          const score = view.scene.teams.find(({ team }) => team === lane.team)?.score;
          return (
            <>
              <InLane view={view} maths={maths} lane={lane} place={place} />
              <p class="lane-score">
                {score?.points ?? 0}
                {!!score?.gained && <span class="gained">+{score.gained}</span>}
              </p>
            </>
          );
        }}
      </Lanes>
    </div>
  );
}

function Status({ view, front, maths }: Props) {
  const { phase, lanes, ends_ms, problem_ms } = maths;
  if (ends_ms !== null) {
    return <Timer endsMs={ends_ms} lengthMs={phase === "ready" ? undefined : problem_ms} />;
  }
  if (phase === "answering" || phase === "marking") {
    const moveOn = () =>
      phase === "marking" ? room.skip(view.scene) : room.act({ type: "reveal_answer" });
    return (
      <>
        <p role="status">{t(`maths.together.${phase}`)}</p>
        {view.role === "teacher" && (
          <SingleTaps>
            <Button primary onClick={moveOn}>
              {t(phase === "marking" ? "maths.give_points" : "maths.reveal")}
            </Button>
          </SingleTaps>
        )}
      </>
    );
  }
  const voided = front.lanes.every(({ team }) => view.scene.round?.void_for.includes(team));
  const done = lanes.filter(({ state }) => state === "right").length;
  return (
    <p role="status">
      {voided ? t("round.void") : t("maths.were_right", { done, of: lanes.length })}
    </p>
  );
}
