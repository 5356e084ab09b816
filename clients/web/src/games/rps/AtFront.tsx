import { Lanes } from "../../front/Lanes";
import { laneName } from "../../front/laneName";
import { room } from "../../net/roomConnection";
import type { DuelView, FrontView, Lane, LaneThrow, ThrowResult, ThrowView } from "../../protocol";
import { Button } from "../../ui/Button";
import type { WallView } from "../gameParts";
import { Beat } from "./Beat";
import { sideName } from "./Bout";
import { MOVES, type Move, SIGNS, withSign } from "./moves";
import { throwNews } from "./tally";
import { type TextKey, t } from "./text";
import "./front.css";

interface Props {
  view: WallView;
  game: ThrowView;
  front: FrontView;
}

/** A throw at the front of the class: the beat over the lanes, and then each lane's result. */
export function AtFront({ view, game, front }: Props) {
  const byTeacher = view.role === "teacher";
  const inLane = (lane: Lane, place: number) => {
    const own = game.lanes[place];
    if (own?.result) return <Revealed {...{ lane, own, byTeacher }} result={own.result} />;
    if (own?.can_tap && byTeacher)
      return <Taps lane={lane} name={laneName(lane, view.scene)} tapped={own.tapped} />;
    return own?.can_tap && <p class="lane-waiting">{own.tapped ? SIGNS[own.tapped] : "?"}</p>;
  };
  return (
    <>
      <div class="throw-lanes">
        <Lanes front={front}>{inLane}</Lanes>
        {game.phase === "throwing" && (
          <div class="over-lanes">
            <Beat schedule={game.schedule} />
          </div>
        )}
      </div>
      <div class="throw-status">
        <p class="banner" role="status">
          {status(game, front)}
        </p>
        {game.phase === "confirming" && byTeacher && (
          <Button onClick={() => room.skip(view.scene)}>{t("rps.front.reveal")}</Button>
        )}
      </div>
    </>
  );
}

function status({ phase, machine, duel }: ThrowView, { camera, lanes }: FrontView): string {
  if (phase === "throwing") return t(camera ? "rps.advice.camera" : "rps.front.together");
  if (phase === "confirming") return t(camera ? "rps.front.unread" : "rps.front.tap");
  if (duel) return boutNews(duel, lanes);
  return machine?.this_throw ? throwNews(machine.this_throw) : t("rps.next");
}

function boutNews({ bouts, champion }: DuelView, lanes: Lane[]): string {
  if (champion) return t("duel.champion", { name: sideName(champion) });
  const winners = bouts
    .filter(({ sides }) => lanes.some(({ team }) => team === sides[0]?.team))
    .flatMap(({ sides, winner }) => sides.filter((_, place) => place === winner));
  const news = winners.map((side) => t("duel.won_by", { name: sideName(side) }));
  return news.join(" ") || t("rps.next");
}

function Taps({ lane, name, tapped }: { lane: Lane; name: string; tapped: Move | null }) {
  const tap = (move: Move) =>
    room.act({ type: "throw", move, made_ms: null, input: "touch" }, lane.seat);
  return (
    <fieldset class="lane-taps" aria-label={name}>
      {MOVES.map((move) => (
        <Button key={move} pressed={move === tapped} onClick={() => tap(move)}>
          <span aria-hidden="true">{SIGNS[move]}</span>
          {t(`rps.${move}`)}
        </Button>
      ))}
    </fieldset>
  );
}

interface RevealedProps {
  lane: Lane;
  own: LaneThrow;
  result: ThrowResult;
  byTeacher: boolean;
}

function Revealed({ lane, own, result, byTeacher }: RevealedProps) {
  const { outcome, points, move, against, correctable } = result;
  return (
    <>
      {byTeacher && correctable && <Misread lane={lane} read={move} />}
      <div class={`lane-throw ${outcome}`}>
        <Hand move={move} />
        {own.faces_machine && <Hand move={against} byMachine />}
        <strong>{t(`rps.front.${outcome}` as TextKey, { points })}</strong>
      </div>
    </>
  );
}

function Hand({ move, byMachine }: { move: Move | null; byMachine?: boolean }) {
  return (
    <p class={byMachine ? "by-machine" : undefined}>
      <span aria-hidden="true">{move ? SIGNS[move] : "–"}</span>
      <span>
        {byMachine && (
          <span role="img" aria-label={t("rps.machine")}>
            🤖{" "}
          </span>
        )}
        {t(move ? `rps.${move}` : "rps.none")}
      </span>
    </p>
  );
}

/** The teacher saw the hand too, so one press both makes the appeal and accepts it. */
function Misread({ lane: { seat }, read }: { lane: Lane; read: Move | null }) {
  const correct = (move: Move) => {
    room.act({ type: "correct", move }, seat);
    room.send({ type: "accept", round: room.view.peek()?.scene.round?.id ?? 0, seat });
  };
  return (
    <div class="misread">
      {t("rps.front.misread")}
      {MOVES.filter((move) => move !== read).map((move) => (
        <Button key={move} onClick={() => correct(move)}>
          {withSign(move)}
        </Button>
      ))}
    </div>
  );
}
