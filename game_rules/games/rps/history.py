"""The two games of rock, paper, scissors in the exports, the explanations and the report."""

from dataclasses import replace

from game_rules.games.rps import in_words
from game_rules.games.rps.clips import clip_records, recordings_in
from game_rules.games.rps.replay import ThrowDetail, throw_detail
from game_rules.games.rps.report import ThrowReports, throw_reports
from game_rules.history.formats import json_lines
from game_rules.history.game_history import GameHistory, LessonFigures, ReplayDetail, Section
from game_rules.history.lessons import LoggedLesson
from game_rules.text.catalogue import Phrase
from game_rules.throws.classic import FEATURE_NAMES
from game_rules.throws.moves import MOVES
from game_rules.throws.predictor import Predictor

_COLUMNS = (
    "move",
    "scored_move",
    "confirmed",
    "no_move",
    "against",
    "side_move",
    "opponent",
    "asked",
    "predictor",
    "predicted",
    "predicted_by",
    "confidence",
    "commonest_move",
    "no_prediction",
    "moved_fingers",
    "requested_lead_ms",
    "lead_ms",
    "landmarks",
    *FEATURE_NAMES,
)


def _predictions(lesson: LoggedLesson) -> ThrowReports:
    if not (throws := lesson.rounds_of("rps")):
        return ThrowReports(reports=[], by_lead=[])
    recordings = {
        (played.number, seat): recording
        for played in throws
        for seat, recording in recordings_in(lesson, played).items()
    }
    names = {seat: [each.name for each in lesson.people(seat)] for seat in lesson.roster.seats}
    return throw_reports([each.past for each in throws], names, recordings, Predictor.bundled())


def _report(lesson: LoggedLesson) -> Section:
    values = {"predictions": _predictions(lesson), "moves": MOVES}
    return Section(__package__, "report.html", values, appendix=True)


DUEL_HISTORY = GameHistory(
    title=Phrase("game.duel"),
    columns=_COLUMNS,
    columns_after="input",
    derived_cells=lambda facts, name: {"opponent": in_words.opponent(facts, name)},
    records_landmarks=True,
    explain=in_words.explain,
    remarks=in_words.appeal,
    replay=ReplayDetail(ThrowDetail, throw_detail),
    report=None,
    verdict=in_words.verdict,
    formats={"throws": json_lines("jsonl", clip_records)},
)
MACHINE_HISTORY = replace(
    DUEL_HISTORY,
    title=Phrase("game.rps"),
    report=_report,
    figures={"throws": LessonFigures(ThrowReports, _predictions)},
)
