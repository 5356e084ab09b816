import type { GameScores, LessonScores, ScoreLine } from "../protocol";
import { joinNames, teamName } from "../text";
import { Button } from "../ui/Button";
import { TeamChip } from "../ui/Team";
import { Downloads } from "./Downloads";
import { Forget } from "./Forget";
import { filter, narrow } from "./filter";
import { particulars } from "./Lessons";
import { Link } from "./place";
import { dateAndTime, named, t } from "./text";

const signed = new Intl.NumberFormat(undefined, { signDisplay: "always" }).format;

export function Lesson({ scores: { lesson, games } }: { scores: LessonScores }) {
  return (
    <div class="with-side">
      <section class="card stack">
        <h2>
          <bdi>{lesson.class_name || t("history.no_class")}</bdi> · {dateAndTime(lesson.opened)}
        </h2>
        <p class="quiet">{particulars(lesson)}</p>
        <p>{t(games.length ? "lesson.help" : "lesson.none")}</p>
        {filter.value.pupil && (
          <p>
            <Button onClick={() => narrow({ pupil: "" })}>{t("lesson.everyone")}</Button>
          </p>
        )}
        {games.map((game) => (
          <Game key={game.number} room={lesson.code} game={game} />
        ))}
      </section>
      <aside class="stack">
        <Downloads name={lesson.code} of={{ room: lesson.code }} />
        <Forget title={t("forget.lesson")} wish={{ room: lesson.code }} />
      </aside>
    </div>
  );
}

function Game({ room, game }: { room: string; game: GameScores }) {
  const { pupil } = filter.value;
  const seats = game.seats.filter(({ names }) => !pupil || names.includes(pupil));
  const title = t("lesson.game", { number: game.number, game: named("game", game.game) });
  const line = (each: ScoreLine) => <Line room={room} game={game} line={each} />;
  return (
    <>
      <h3>{title}</h3>
      <div class="score-grid">
        <table aria-label={title}>
          <thead>
            <tr>
              <th>{t("lesson.who")}</th>
              <th>{t("lesson.total")}</th>
              {game.rounds.map(({ number, number_in_game: inGame, prompt }) => (
                <th key={number}>
                  <Link to={{ room, round: number }}>{t("lesson.round", { number: inGame })}</Link>
                  <small>{prompt}</small>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>{game.teams.map(line)}</tbody>
          <tbody>{seats.map(line)}</tbody>
        </table>
      </div>
    </>
  );
}

function Line({ room, game, line }: { room: string; game: GameScores; line: ScoreLine }) {
  const { seat, team } = line;
  const name = seat ? joinNames(line.names) : teamName(team);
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
        const outcome = named("outcome", cell.outcome);
        return (
          <td key={number}>
            <Link
              to={{ room, round: number, ...(seat ? { seat } : { team }) }}
              class={cell.points > 0 ? "cell scored" : "cell"}
              label={t("lesson.cell", { name, number: inGame, points: cell.points, outcome })}
            >
              {cell.points} <small>{outcome}</small>
            </Link>
          </td>
        );
      })}
    </tr>
  );
}
