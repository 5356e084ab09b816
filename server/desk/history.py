"""The list of past lessons, and each one's scores round by round."""

from collections import defaultdict
from pathlib import Path

from game_rules.game import Outcome
from game_rules.model import SeatId
from game_rules.room import events
from server.desk import bodies
from server.evidence.lessons import LoggedGame, LoggedLesson, LoggedRound
from server.evidence.standings import Standing, seat_standings, team_standings
from server.evidence.store import Store


def history(evidence: Path) -> bodies.History:
    with Store.reading(evidence) as store:
        lessons = [_entry(LoggedLesson(store, code)) for code in reversed(store.heads())]
        return bodies.History(lessons=lessons, keep_landmarks=not store.flag("no_landmarks"))


def lesson_scores(evidence: Path, room: str) -> bodies.LessonScores:
    with Store.reading(evidence) as store:
        lesson = LoggedLesson(store, room)
        games = [_game_scores(lesson, game) for game in lesson.games if game.entries]
        return bodies.LessonScores(lesson=_entry(lesson), games=games)


def _entry(lesson: LoggedLesson) -> bodies.LessonEntry:
    seats = lesson.roster.seats.values()
    return bodies.LessonEntry(
        code=lesson.code,
        opened=lesson.opened.isoformat(),
        day=lesson.opened.date().isoformat(),
        open=lesson.store.is_open(lesson.code),
        simulated=lesson.simulated,
        class_id=lesson.class_id,
        class_name=lesson.class_name,
        games=list(dict.fromkeys(lesson.game_names)),
        rounds=lesson.store.count(lesson.code, events.RoundEnded),
        pupils=list(dict.fromkeys(name for seat in seats for name in lesson.known_names(seat))),
    )


def _game_scores(lesson: LoggedLesson, game: LoggedGame) -> bodies.GameScores:
    rounds = game.rounds
    seat_cells = [_seat_cells(played) for played in rounds]

    def line(standing: Standing) -> bodies.ScoreLine:
        place, points, team, seat = standing
        if seat:
            names = lesson.known_names(lesson.roster.seats[seat])
            cells = [each.get(seat) for each in seat_cells]
        else:
            names, cells = [], [_team_cell(played, team) for played in rounds]
        return bodies.ScoreLine(
            seat=seat,
            names=names,
            team=team,
            place=place if points else None,
            points=points,
            adjusted=points - sum(cell.points for cell in cells if cell),
            rounds=cells,
        )

    return bodies.GameScores(
        number=game.number,
        game=game.game,
        rounds=[
            bodies.RoundHeading(
                number=each.number, number_in_game=each.number_in_game, prompt=each.started.prompt
            )
            for each in rounds
        ],
        teams=[line(each) for each in team_standings(game)],
        seats=[line(each) for each in seat_standings(game)],
    )


def _seat_cells(played: LoggedRound) -> dict[SeatId | None, bodies.RoundCell]:
    by_seat: defaultdict[SeatId | None, list[Outcome]] = defaultdict(list)
    for outcome in played.outcomes:
        by_seat[outcome.seat].append(outcome)
    gains = played.past.seat_points
    return {
        seat: bodies.RoundCell(
            outcome="void" if played.void(first.team) else "" if others else first.outcome,
            points=gains.get(seat or 0, 0),
        )
        for seat, (first, *others) in by_seat.items()
    }


def _team_cell(played: LoggedRound, team: int) -> bodies.RoundCell | None:
    if team not in played.past.team_points:
        return None
    if played.void(team):
        return bodies.RoundCell(outcome="void", points=0)
    return bodies.RoundCell(outcome="", points=played.past.team_points[team])
