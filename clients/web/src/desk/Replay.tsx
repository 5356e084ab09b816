import { promptText, replays } from "../games/allGames";
import type { RoundReplay } from "../protocol";
import { TeamChip } from "../ui/Team";
import { Correct } from "./Correct";
import { go, Link } from "./place";
import { counted, t } from "./text";

export function Replay({ room, replay }: { room: string; replay: RoundReplay }) {
  const { number, game, parts } = replay;
  const part = parts[replay.shown ?? 0];
  const whose = { seat: part?.seat, team: part?.team };
  // The log may hold a game of another release.
  const { Show, title } = replays[game as keyof typeof replays] ?? {};
  const what = title?.() ?? promptText(game, replay.prompt);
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
            <strong>{counted("points", part.points)}</strong>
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
      {Show && <Show key={number} room={room} replay={replay} />}
      <p class="quiet">
        {t("replay.to_type")} <code>{`--room ${room} --round ${number}`}</code>
      </p>
    </section>
  );
}
