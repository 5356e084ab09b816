"""Air Art in the exports, the explanations and the report."""

from collections.abc import Iterator

from game_rules.games.air_art.logged_drawings import (
    canvas_of,
    cursor_path,
    drawings_in,
    quick_draw_records,
    was_called,
)
from game_rules.games.air_art.logged_guesses import GUESSES_SHEET
from game_rules.games.air_art.replay import DrawingDetail, drawing_detail
from game_rules.games.air_art.report import own_work, report
from game_rules.history.formats import ExportFormat, json_lines
from game_rules.history.game_history import GameHistory, ReplayDetail
from game_rules.history.lessons import LoggedRound, SeatNamer
from game_rules.model import Facts
from game_rules.round import Outcome

_ENDINGS = {
    "artist_left": "The artist left.",
    "artist_dropped": "The artist lost their connection.",
    "guessers_left": "The guessers left.",
    "guessers_dropped": "The guessers lost their connections.",
}


def _explain(played: LoggedRound, outcome: Outcome, name: SeatNamer) -> str:
    return _drawing(played, outcome) if outcome.outcome == "drew" else _guessing(outcome)


def _drawing(played: LoggedRound, artist: Outcome) -> str:
    if was_called(played):
        return "Drew at the front of the class, for the teams to guess."
    had_guessers = any(
        each.part == "guesser" and canvas_of(played, each.team) == canvas_of(played, artist.team)
        for each in played.started.entrants
    )
    if "computer_ms" in artist.facts and not had_guessers:
        return "Drew for the computer to guess."
    return "Drew, and got the mean of the guessers' points."


def _guessing(outcome: Outcome) -> str:
    if isinstance(answer_ms := outcome.facts.get("answer_ms"), int):
        return f"Guessed it after {answer_ms / 1000:.1f} s."
    guesses = outcome.facts.get("guesses")
    if not guesses:
        return "Did not get it."
    return f"Did not get it in {guesses} {'guess' if guesses == 1 else 'guesses'}."


def _remarks(played: LoggedRound, facts: Facts) -> Iterator[str]:
    if isinstance(computer_ms := facts.get("computer_ms"), int):
        yield f"The computer got it after {computer_ms / 1000:.1f} s."
    yield _ENDINGS.get(str(facts.get("ended") or played.ended.reason), "")


HISTORY = GameHistory(
    title="Air Art",
    columns=("guesses", "answer_ms", "computer_ms"),
    columns_after="team_points",
    records_landmarks=False,
    explain=_explain,
    remarks=_remarks,
    replay=ReplayDetail(DrawingDetail, drawing_detail),
    report=report,
    verdict=None,
    own_work=own_work,
    drawings=drawings_in,
    sheets={"guesses": GUESSES_SHEET},
    formats={
        "drawings": json_lines("ndjson", quick_draw_records),
        "path": ExportFormat("csv", cursor_path, of_one_round=True),
    },
)
