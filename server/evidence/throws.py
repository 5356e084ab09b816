"""The prediction figures of one room, from its log."""

from base64 import b64decode
from pathlib import Path

from game_rules.room import events
from game_rules.room.lesson import Lesson
from game_rules.rps.report import ThrowReports, throw_reports
from game_rules.throws.predictor import Predictor
from server.evidence.store import Store


def prediction_figures(evidence: Path, room: str) -> ThrowReports:
    lesson, recordings = Lesson(), {}
    with Store.reading(evidence) as store:
        for _, event in store.events(room):
            lesson.apply(event)
            of_a_throw = lesson.round and lesson.round.game == "rps"
            if isinstance(event, events.Recorded) and event.base64 and of_a_throw:
                recordings[event.round, event.seat] = b64decode(event.base64)
    names = {seat.id: seat.names for seat in lesson.roster.seats.values()}
    return throw_reports(lesson.past.values(), names, recordings, Predictor.bundled())
