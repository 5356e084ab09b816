import { Fragment } from "preact";
import { promptText } from "../games/allGames";
import { dateAndTime, signed } from "../locale";
import type { GameScores, LessonScores, ScoreLine } from "../protocol";
import { joinNames, teamName } from "../text";
import { Button } from "../ui/Button";
import { TeamChip } from "../ui/Team";
import { Correct } from "./Correct";
import { Downloads } from "./Downloads";
import { Forget } from "./Forget";
import { filter, narrow } from "./filter";
import { particulars } from "./Lessons";
import { Link } from "./place";
import { named, t } from "./text";
import { Verdict } from "./Verdict";

export function Lesson({ room, scores }: { room: string; scores: LessonScores }) {
  const { lessons, games } = scores;
  return (
    <div class="with-side">
      <section class="card stack">
        {lessons.map((lesson, place) => (
          <Fragment key={place}>
            <h2>
              <bdi>{lesson.class_name || t("history.no_class")}</bdi> · {dateAndTime(lesson.opened)}
            </h2>
            <p class="quiet">{particulars(lesson)}</p>
          </Fragment>
        ))}
        <p>{t(games.length ? "lesson.help" : "lesson.none")}</p>
        {filter.value.pupil && (
          <p>
            <Button onClick={() => narrow({ pupil: "" })}>{t("lesson.everyone")}</Button>
          </p>
        )}
        {games.map((game, place) => (
          <Game key={place} room={room} game={game} withClass={lessons.length > 1} />
        ))}
      </section>
      <aside class="stack">
        <Downloads name={room} of={{ room }} />
        <Forget title={t("forget.lesson")} wish={{ room }} />
      </aside>
    </div>
  );
}

function Game({ room, game, withClass }: { room: string; game: GameScores; withClass: boolean }) {
  const { pupil } = filter.value;
  const seats = game.seats.filter(
    ({ pupils }) => !pupil || pupils.some(({ key }) => key === pupil),
  );
  const title = t("lesson.game", { number: game.number, game: named("game", game.game) });
  const line = (each: ScoreLine) => <Line room={room} game={game} line={each} />;
  return (
    <>
      <h3>
        {title}
        {withClass && (
          <>
            {" "}
            · <bdi>{game.class_name || t("history.no_class")}</bdi>
          </>
        )}
      </h3>
      {game.verdict && <Verdict verdict={game.verdict} />}
      <div class="score-grid">
        <table aria-label={title}>
          <thead>
            <tr>
              <th>{t("lesson.who")}</th>
              <th>{t("lesson.total")}</th>
              {game.rounds.map(({ number, number_in_game: inGame, prompt }) => (
                <th key={number}>
                  <Link to={{ room, round: number }}>{t("lesson.round", { number: inGame })}</Link>
                  <small dir="auto">{promptText(game.game, prompt)}</small>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>{game.teams.map(line)}</tbody>
          <tbody>{seats.map(line)}</tbody>
        </table>
      </div>
      {!!game.corrections.length && (
        <ul class="game-corrections" aria-label={t("lesson.corrections")}>
          {game.corrections.map(({ text, undo }) => (
            <li key={undo?.correction ?? text}>
              <span>{text}</span>
              {undo && (
                <Correct room={room} command={undo}>
                  {t("undo")}
                </Correct>
              )}
            </li>
          ))}
        </ul>
      )}
    </>
  );
}

function Line({ room, game, line }: { room: string; game: GameScores; line: ScoreLine }) {
  const { seat, team } = line;
  const name = seat ? joinNames(line.pupils.map(({ name }) => name)) : teamName(team);
  return (
    <tr>
      <th scope="row">
        <span class="place">{line.place ?? "–"}</span>
        {seat ? <bdi>{name}</bdi> : <TeamChip team={team} />}
      </th>
      <td>
        <b>{line.points}</b>
        {line.adjusted !== 0 && (
          <small> {t("lesson.adjusted", { points: signed(line.adjusted) })}</small>
        )}
      </td>
      {game.rounds.map(({ number, number_in_game: inGame }, column) => {
        const cell = line.rounds[column];
        if (!cell) return <td key={number} />;
        const appeal = cell.appeal ? t(`lesson.appeal_${cell.appeal}`) : "";
        const outcome = named("outcome", cell.outcome);
        const label = t("lesson.cell", { name, number: inGame, points: cell.points, outcome });
        return (
          <td key={number}>
            <Link
              to={{ room, round: number, ...(seat ? { seat } : { team }) }}
              class={cell.points > 0 ? "cell scored" : "cell"}
              label={`${label} ${appeal}`.trim()}
            >
              {cell.points} <small>{outcome}</small>{" "}
              {appeal && <small data-appeal={cell.appeal}>{appeal}</small>}
            </Link>
          </td>
        );
      })}
    </tr>
  );
}
