"""Reads lessons from the log, and finds each game's part of their history."""

from datetime import datetime
from pathlib import Path

from game_rules.games.all_games import GAMES, RULES
from game_rules.history.drawings import Drawing
from game_rules.history.game_history import GameHistory, GameVerdict
from game_rules.history.lessons import LoggedGame, LoggedLesson, LoggedRoom, find_round
from game_rules.model import Model
from game_rules.round import TEACHER
from game_rules.text.catalogue import ENGLISH
from server.log.store import Store
from server.privacy.pseudonyms import Pseudonyms

HISTORIES = [game.history for game in GAMES.values()]
FIGURES = {name: each for history in HISTORIES for name, each in history.figures.items()}


def lessons_in(
    store: Store, code: str, language: str = ENGLISH, *, pseudonyms: bool = False
) -> list[LoggedLesson]:
    room = LoggedRoom(store, code, RULES, Pseudonyms(store, code).disguise if pseudonyms else None)
    return [LoggedLesson(room, each, language) for each in room.rolls]


def history_of(game: str) -> GameHistory:
    """A log may hold a game that is not on the list. Its scores can still be read."""
    if game in GAMES:
        return GAMES[game].history
    return GameHistory(
        title=game,
        columns=(),
        records_landmarks=True,
        explain=lambda *_: (),
        replay=None,
        report=None,
        verdict=None,
    )


def local_time(logged: str) -> datetime:
    return datetime.fromisoformat(logged).astimezone()


def verdict_of(lesson: LoggedLesson, game: LoggedGame, language: str) -> GameVerdict | None:
    if not (game.verdict and (in_words := history_of(game.game).verdict)):
        return None
    names = {seat: lesson.name(seat) for seat in lesson.roster.seats}
    return in_words(game.verdict.view(TEACHER, names), language)


def drawings_of(evidence: Path, room: str, round_number: int) -> list[Drawing]:
    with Store.reading(evidence) as store:
        lesson, played = find_round(lessons_in(store, room), round_number)
        return history_of(played.started.game).drawings(lesson, played)


def figures_of(evidence: Path, room: str, name: str, language: str = ENGLISH) -> Model:
    with Store.reading(evidence) as store:
        return FIGURES[name].read(lessons_in(store, room, language)[-1])
