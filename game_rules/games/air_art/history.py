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
from game_rules.history.link_remarks import link_remarks
from game_rules.model import Facts
from game_rules.round import Outcome
from game_rules.text.catalogue import Phrase

_DEPARTURES = ("artist_left", "artist_dropped", "guessers_left", "guessers_dropped")


def _explain(played: LoggedRound, outcome: Outcome, name: SeatNamer) -> list[Phrase]:
    return [_drawing(played, outcome) if outcome.outcome == "drew" else _guessing(outcome)]


def _drawing(played: LoggedRound, artist: Outcome) -> Phrase:
    if was_called(played):
        return Phrase("why.art.drew_at_front")
    had_guessers = any(
        each.part == "guesser" and canvas_of(played, each.team) == canvas_of(played, artist.team)
        for each in played.started.entrants
    )
    if "computer_ms" in artist.facts and not had_guessers:
        return Phrase("why.art.drew_for_computer")
    return Phrase("why.art.drew")


def _guessing(outcome: Outcome) -> Phrase:
    if isinstance(answer_ms := outcome.facts.get("answer_ms"), int):
        return Phrase("why.art.guessed", seconds=round(answer_ms / 1000, 1))
    if guesses := outcome.facts.get("guesses"):
        return Phrase("why.art.missed", count=guesses)
    return Phrase("why.art.no_guess")


def _remarks(played: LoggedRound, facts: Facts) -> Iterator[Phrase]:
    if isinstance(computer_ms := facts.get("computer_ms"), int):
        yield Phrase("why.art.computer", seconds=round(computer_ms / 1000, 1))
    if (ending := facts.get("ended") or played.ended.reason) in _DEPARTURES:
        yield Phrase(f"why.art.ended.{ending}")
    yield from link_remarks(played, facts)


HISTORY = GameHistory(
    title=Phrase("game.air-art"),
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
