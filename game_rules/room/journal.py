"""The one way to change a lesson: by putting an event on record."""

from base64 import b64decode
from collections.abc import Iterable, Mapping
from typing import Any

from game_rules.game import Game
from game_rules.room.events import Event, Recorded
from game_rules.room.lesson import Lesson


class Journal:
    def __init__(self, history: Iterable[Event], games: Mapping[str, Game[Any]]) -> None:
        self.lesson = Lesson()
        self.games = games
        """This room's own, since a game may learn from what is recorded."""
        self._unsaved: list[Event] = []
        for event in history:
            self._apply(event)

    def record(self, event: Event) -> None:
        self._apply(event)
        self._unsaved.append(event)

    def take_unsaved(self) -> list[Event]:
        taken, self._unsaved = self._unsaved, []
        return taken

    def _apply(self, event: Event) -> None:
        self.lesson.apply(event)
        if isinstance(event, Recorded) and event.base64 and self.lesson.round:
            game = self.games[self.lesson.round.game]
            game.remember(event.round, event.seat, b64decode(event.base64))
