import type { RoundReplay } from "../protocol";
import { TeamChip } from "../ui/Team";
import { Correct } from "./Correct";
import { DrawingReplay } from "./DrawingReplay";
import { go, Link } from "./place";
import { ThrowReplay } from "./ThrowReplay";
import { named, t } from "./text";

export function Replay({ room, replay }: { room: string; replay: RoundReplay }) {
  const { number, game, parts } = replay;
  const part = parts[replay.shown ?? 0];
  const whose = { seat: part?.seat, team: part?.team };
  const throwing = game === "rps" || game === "duel";
  const what = throwing ? named("game", game) : replay.prompt;
  const step = (round: number | null, text: string) =>
    round && (
      <Link class="button" to={{ room, round, ...whose }}>
        {text}
      </Link>
    );
  function choose(index: number) {
    go({ room, round: number, seat: parts[index]?.seat, team: parts[index]?.team });
  }

  return (
    <section class="card stack replay">
      <div class="row">
        <h2>{t("replay.title", { number: replay.number_in_game, what })}</h2>
        {step(replay.earlier, t("replay.earlier"))}
        {step(replay.later, t("replay.later"))}
        <Link class="button" to={{ room }}>
          {t("replay.scores")}
        </Link>
      </div>
      {part && (
        <div class="why stack">
          <div class="row">
            <select
              aria-label={t("replay.whose")}
              value={replay.shown ?? 0}
              onChange={(event) => choose(event.currentTarget.selectedIndex)}
            >
              {parts.map(({ name }, index) => (
                <option key={index} value={index}>
                  {name}
                </option>
              ))}
            </select>
            <TeamChip team={part.team} />
            <strong>{t("replay.points", { points: part.points })}</strong>
          </div>
          <div role="status">
            {part.why.map((sentence) => (
              <p key={sentence}>{sentence}</p>
            ))}
          </div>
          {part.appeal && (
            <p>
              <Correct room={room} command={part.appeal} primary={part.appeal.type === "accept"}>
                {t(part.appeal.type === "accept" ? "replay.accept" : "undo")}
              </Correct>
            </p>
          )}
        </div>
      )}
      {game === "air-art" && (
        <DrawingReplay key={`${number} ${replay.drawing?.artist}`} room={room} replay={replay} />
      )}
      {throwing && !replay.throw && <p>{t("replay.no_frames")}</p>}
      {replay.throw && <ThrowReplay key={`${number} ${replay.shown}`} thrown={replay.throw} />}
      <p class="quiet">
        {t("replay.to_type")} <code>{`--room ${room} --round ${number}`}</code>
      </p>
    </section>
  );
}
