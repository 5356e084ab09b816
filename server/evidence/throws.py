"""The prediction figures of one room, from its log."""

from dataclasses import replace
from pathlib import Path

from game_rules.game import PastRound
from game_rules.rps.report import ThrowReports, throw_reports
from game_rules.throws.predictor import Predictor
from server.evidence.clips import recordings_in
from server.evidence.lessons import LoggedLesson, LoggedRound
from server.evidence.store import Store


def prediction_figures(evidence: Path, room: str) -> ThrowReports:
    with Store.reading(evidence) as store:
        return predictions(LoggedLesson(store, room))


def predictions(lesson: LoggedLesson) -> ThrowReports:
    if not (throws := [each for each in lesson.rounds if each.started.game == "rps"]):
        return ThrowReports(reports=[], by_lead=[])
    recordings = {
        (played.number, seat): recording
        for played in throws
        for seat, recording in recordings_in(lesson, played).items()
    }
    names = {seat.id: seat.names for seat in lesson.roster.seats.values()}
    return throw_reports(map(_without_voids, throws), names, recordings, Predictor.bundled())


def _without_voids(played: LoggedRound) -> PastRound:
    return replace(played.past, outcomes=[e for e in played.outcomes if not played.void(e.team)])
