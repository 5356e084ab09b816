"""The prediction figures of one room, from its log."""

from pathlib import Path

from game_rules.games.rps.report import ThrowReports, throw_reports
from game_rules.throws.predictor import Predictor
from server.exports.clips import recordings_in
from server.exports.lessons import LoggedLesson, lessons_in
from server.log.store import Store


def prediction_figures(evidence: Path, room: str) -> ThrowReports:
    with Store.reading(evidence) as store:
        return predictions(lessons_in(store, room)[-1])


def predictions(lesson: LoggedLesson) -> ThrowReports:
    if not (throws := [each for each in lesson.rounds if each.started.game == "rps"]):
        return ThrowReports(reports=[], by_lead=[])
    recordings = {
        (played.number, seat): recording
        for played in throws
        for seat, recording in recordings_in(lesson, played).items()
    }
    names = {seat: [each.name for each in lesson.people(seat)] for seat in lesson.roster.seats}
    past = [each.past for each in throws]
    return throw_reports(past, names, recordings, Predictor.bundled())
