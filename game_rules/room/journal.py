"""The one way to change a lesson: by putting an event on record."""

from base64 import b64decode
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from game_rules.games.all_games import RULES
from game_rules.languages_in_use import LanguagesInUse
from game_rules.lesson.events import Event, GameStarted, Recorded, RoundStarted
from game_rules.lesson.lesson import Lesson
from game_rules.library import Library
from game_rules.round import Outcome


class Journal:
    def __init__(self, history: Iterable[Event], library: Library) -> None:
        self.lesson = Lesson(RULES)
        self.games = {name: rules(library) for name, rules in RULES.items()}
        self.library = library
        self.languages = LanguagesInUse()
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
        if isinstance(event, GameStarted | RoundStarted) and self.lesson.round:
            self._shrink(self.lesson.round.round)
        self.lesson.apply(event)
        if isinstance(event, Recorded) and event.base64 and self.lesson.round:
            game = self.games[self.lesson.round.game]
            game.remember(event.round, event.seat, b64decode(event.base64))

    def _shrink(self, round_number: int) -> None:
        """A round that has left the screen is kept in a few bytes, so that memory stays flat."""
        results = self.lesson.results
        needed = self.games[results.rounds[round_number].game].facts_needed
        results.edit_outcomes(
            round_number,
            lambda each: _shared(
                (each.seat, each.team, each.outcome, each.points, each.counts),
                tuple((name, each.facts[name]) for name in needed(each) if name in each.facts),
            ),
        )


@lru_cache(maxsize=4_096)
def _shared(fields: tuple[Any, ...], facts: tuple[tuple[str, Any], ...]) -> Outcome:
    seat, team, outcome, points, counts = fields
    return Outcome(
        seat=seat, team=team, outcome=outcome, points=points, counts=counts, facts=dict(facts)
    )
