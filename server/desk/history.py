"""The list of past lessons, and each one's scores round by round."""

from collections import defaultdict
from pathlib import Path

from game_rules.history.attendance import present
from game_rules.history.corrections import corrections_of
from game_rules.history.lessons import CANCELLED, LoggedGame, LoggedLesson, LoggedRound, Placing
from game_rules.model import SeatId
from game_rules.protocol.commands import UndoCorrection
from game_rules.round import Outcome
from game_rules.text.catalogue import ENGLISH
from server.desk import bodies
from server.exports.lessons import lessons_in, local_time, verdict_of
from server.log.store import Store


def history(evidence: Path) -> bodies.History:
    with Store.reading(evidence) as store:
        lessons = [
            _entry(store, each) for code in store.heads() for each in lessons_in(store, code)
        ]
        return bodies.History(lessons=lessons[::-1], keep_landmarks=not store.flag("no_landmarks"))


def lesson_scores(evidence: Path, room: str, language: str = ENGLISH) -> bodies.LessonScores:
    with Store.reading(evidence) as store:
        lessons = lessons_in(store, room, language)
        games = [
            _game_scores(lesson, game, language) for lesson in lessons for game in lesson.games
        ]
        return bodies.LessonScores(lessons=[_entry(store, each) for each in lessons], games=games)


def _entry(store: Store, lesson: LoggedLesson) -> bodies.LessonEntry:
    opened = local_time(lesson.opened)
    return bodies.LessonEntry(
        code=lesson.code,
        opened=opened.isoformat(),
        day=opened.date().isoformat(),
        open=store.is_open(lesson.code),
        simulated=lesson.simulated,
        class_id=lesson.class_id,
        class_name=lesson.class_name,
        games=lesson.game_names,
        rounds=lesson.rounds_played,
        pupils=[bodies.Pupil(key=key, name=each.name) for key, each in present(lesson).items()],
    )


def _game_scores(lesson: LoggedLesson, game: LoggedGame, language: str) -> bodies.GameScores:
    rounds = game.rounds
    seat_cells = [_seat_cells(played) for played in rounds]

    def line(standing: Placing) -> bodies.ScoreLine:
        place, points, team, seat = standing
        if seat:
            pupils = [bodies.Pupil(key=key, name=name) for key, name in lesson.people(seat)]
            cells = [each.get(seat) for each in seat_cells]
        else:
            pupils, cells = [], [_team_cell(played, team) for played in rounds]
        return bodies.ScoreLine(
            seat=seat,
            pupils=pupils,
            team=team,
            place=place if points or not seat else None,
            points=points,
            adjusted=points - sum(cell.points for cell in cells if cell),
            rounds=cells,
        )

    return bodies.GameScores(
        number=game.number,
        game=game.game,
        class_name=lesson.class_name,
        verdict=verdict_of(lesson, game, language),
        rounds=[
            bodies.RoundHeading(
                number=each.number, number_in_game=each.number_in_game, prompt=each.started.prompt
            )
            for each in rounds
        ],
        teams=[line(each) for each in game.team_standings],
        seats=[line(each) for each in game.seat_standings],
        corrections=[
            bodies.CorrectionLine(
                text=text.worded(language),
                undo=UndoCorrection(correction=made.number) if made.by_teacher else None,
            )
            for made, text in corrections_of(lesson, game)
        ],
    )


def _seat_cells(played: LoggedRound) -> dict[SeatId | None, bodies.RoundCell]:
    by_seat: defaultdict[SeatId | None, list[Outcome]] = defaultdict(list)
    for outcome in played.outcomes:
        by_seat[outcome.seat].append(outcome)
    gains = played.past.seat_points
    return {
        seat: bodies.RoundCell(
            outcome="" if others and first.outcome not in CANCELLED else first.outcome,
            points=gains.get(seat or 0, 0),
            appeal=played.appeal(seat),
        )
        for seat, (first, *others) in by_seat.items()
    }


def _team_cell(played: LoggedRound, team: int) -> bodies.RoundCell | None:
    if (points := played.past.team_points.get(team)) is None:
        return None
    return bodies.RoundCell(outcome="void" if played.void(team) else "", points=points)
