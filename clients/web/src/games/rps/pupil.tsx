import { CameraPanel } from "../../camera/CameraPanel";
import { camera } from "../../camera/camera";
import type { MyThrow, PlayerView, ThrowResult, ThrowView } from "../../protocol";
import { Button } from "../../ui/Button";
import { useKeys } from "../../ui/keys";
import { Timer } from "../../ui/Timer";
import type { GameParts } from "../gameParts";
import { Appeal } from "./Appeal";
import { Beat } from "./Beat";
import { Bout, sideName } from "./Bout";
import { guarded } from "./cutoff";
import { Insight } from "./Insight";
import { MOVES, type Move, SIGNS, withSign } from "./moves";
import { useOverdueNotice } from "./overdue";
import { Seal } from "./Seal";
import { type TextKey, t } from "./text";

interface Props {
  view: PlayerView;
  game: ThrowView;
}

function PupilThrow({ view, game }: Props) {
  const { mine, duel } = game;
  const round = view.scene.round?.id ?? 0;
  const confirming = game.phase === "confirming" && mine?.can_throw;
  const picked = pickedMove(mine);
  useOverdueNotice(game);
  return (
    <div class="play-area throw">
      <div class="play-main" key={round}>
        {duel?.bouts[0] && <Bout bout={duel.bouts[0]} />}
        <Middle view={view} game={game} />
      </div>
      <div class="play-side">
        <div class="throw-controls">
          {game.phase !== "revealed" && (
            <Moves
              open={!!mine?.can_throw && !picked}
              picked={picked}
              onPick={(move) => guarded.value?.tap(move)}
            />
          )}
          {game.phase === "revealed" && duel?.fate && (
            <p class={duel.fate === "out" ? "banner" : "banner good"} role="status">
              {t(`duel.fate.${duel.fate}`)}
            </p>
          )}
          {!confirming && <Appeal appeal={game.appeal} earlier={!mine?.result} />}
        </div>
        <CameraPanel guided={false} />
      </div>
    </div>
  );
}

/** A tap counts as made at once, however long the server takes to hear of it. */
function pickedMove(mine: MyThrow | null) {
  return mine?.locked ?? guarded.value?.picked.value;
}

function Middle({ view, game }: Props) {
  const { mine, schedule, confirm_by_ms } = game;
  if (mine?.result) return <Result view={view} game={game} result={mine.result} />;
  if (game.duel?.walkover && game.duel.bouts[0]) return <p class="banner">{t("duel.walkover")}</p>;
  if (game.phase === "revealed") return <p class="banner">{t("rps.next")}</p>;
  if (mine?.can_throw && confirm_by_ms !== null) {
    return (
      <div class="beat">
        <Timer endsMs={confirm_by_ms} />
        <h1 aria-live="assertive">
          {t(camera.state.value === "on" ? "rps.confirm" : "rps.confirm.stalled")}
        </h1>
      </div>
    );
  }
  return (
    <>
      <Beat schedule={schedule} />
      <p class={mine?.asked ? "banner good" : "banner"} role="status">
        {advice(view, game, mine)}
      </p>
    </>
  );
}

function advice(view: PlayerView, game: ThrowView, mine: MyThrow | null): string {
  if (!mine) {
    if (game.machine?.training) return t("rps.training.wait");
    return t(view.excused ? "pupil.excused" : "pupil.next_round");
  }
  if (mine.asked) return t("rps.training.throw", { move: withSign(mine.asked) });
  if (pickedMove(mine)) return t("rps.locked");
  if (view.me.names.length > 1) return t("pupil.holder", { name: view.holder });
  if (game.duel?.rival_away) return t("duel.rival_away");
  if (game.duel?.fate === "out") return t("duel.friendly.out");
  if (game.duel?.friendly) return t("duel.friendly");
  return t(camera.state.value === "on" ? "rps.advice.camera" : "rps.advice.touch");
}

function Result({ view, game, result }: Props & { result: ThrowResult }) {
  const { outcome, points, move, side_move, against, trouble, opening, insight } = result;
  const rival = game.duel?.bouts[0]?.sides[1];
  const verdict = t(`rps.outcome.${outcome}` as TextKey, { points });
  if (game.machine?.training) {
    const why = trouble ?? insight?.unseen;
    return <h1 class="banner">{why ? `${t(`rps.why.${why}`)} ${verdict}` : verdict}</h1>;
  }
  return (
    <section class="card throw-result">
      <h1 class={outcome === "win" ? "banner good" : "banner"} aria-live="polite">
        {verdict}
      </h1>
      <div class="versus">
        {game.duel?.teams ? (
          <Played who={t("duel.your_team")} move={side_move} />
        ) : (
          <Played who={t("rps.you")} move={move} />
        )}
        <Played who={rival ? sideName(rival) : t("rps.machine")} move={against} />
      </div>
      {game.duel?.teams && move && side_move && move !== side_move && (
        <p>{t("duel.outvoted", { move: withSign(move) })}</p>
      )}
      {trouble && <p>{t(`rps.why.${trouble}`)}</p>}
      {!move && !trouble && <p>{t("rps.advice.touch")}</p>}
      {insight && move && <Insight insight={insight} />}
      {opening && <Seal round={view.scene.round?.id ?? 0} move={against} nonce={opening.nonce} />}
    </section>
  );
}

function Played({ who, move }: { who: string; move: Move | null }) {
  return (
    <p>
      <span role="img" aria-label={t(move ? `rps.${move}` : "rps.none")}>
        {move ? SIGNS[move] : "–"}
      </span>
      <bdi>{who}</bdi>
    </p>
  );
}

interface MovesProps {
  open: boolean;
  picked?: Move | null;
  onPick: (move: Move) => void;
}

function Moves({ open, picked, onPick }: MovesProps) {
  useKeys((key) => {
    const move = MOVES.find((each, place) => key === each[0] || key === String(place + 1));
    if (open && move) onPick(move);
  });
  return (
    <div class="moves">
      {MOVES.map((move) => (
        <Button
          key={move}
          disabled={!open && move !== picked}
          pressed={move === picked}
          onClick={() => open && onPick(move)}
        >
          <span aria-hidden="true">{SIGNS[move]}</span>
          {t(`rps.${move}`)}
        </Button>
      ))}
    </div>
  );
}

export default {
  pupilStages: {
    rps: { Show: ({ view, stage }) => <PupilThrow view={view} game={stage} />, hasSound: true },
  },
} satisfies GameParts;
