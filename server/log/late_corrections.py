"""Corrects a lesson that is over, by adding to its log."""

from game_rules.games.all_games import RULES
from game_rules.lesson import events, results
from game_rules.lesson.lesson import Lesson
from game_rules.protocol.commands import CorrectingCommand
from game_rules.refusal import Refusal
from game_rules.room.corrections import correction_event
from server.log.store import Batch, Store, timestamp

_NEEDED = (
    *results.EVENTS,
    events.GameEnded,
    events.TeamsChanged,
    events.Unseated,
    events.Readmitted,
    events.Excused,
)


def correct_past_lesson(code: str, command: CorrectingCommand, store: Store) -> None:
    if code not in store.heads():
        raise Refusal("no_such_room")
    lesson = Lesson(RULES)
    for _, _, logged in store.some_events(code, _NEEDED):
        lesson.apply(logged)
    if event := correction_event(lesson, command):
        store.append([Batch(code, timestamp(), [event])])
