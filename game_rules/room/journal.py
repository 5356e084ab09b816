"""The one way to change a lesson: by putting an event on record."""

from collections.abc import Iterable

from game_rules.room.events import Event
from game_rules.room.lesson import Lesson


class Journal:
    def __init__(self, history: Iterable[Event]) -> None:
        self.lesson = Lesson()
        self._unsaved: list[Event] = []
        for event in history:
            self.lesson.apply(event)

    def record(self, event: Event) -> None:
        self.lesson.apply(event)
        self._unsaved.append(event)

    def take_unsaved(self) -> list[Event]:
        taken, self._unsaved = self._unsaved, []
        return taken
