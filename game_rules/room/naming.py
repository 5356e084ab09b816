"""Settles what a seat is called, and who its pupils are on the class list."""

from collections.abc import Sequence
from typing import NamedTuple

from game_rules.model import SeatId
from game_rules.refusal import Refusal
from game_rules.room import events
from game_rules.room.lesson import Lesson
from game_rules.text.folding import squash
from game_rules.text.names import check_name, distinct_names


class Person(NamedTuple):
    name: str
    listed: events.Listed | None

    @property
    def pupil(self) -> str | None:
        return self.listed.pupil if self.listed else None


def people_called(
    typed: Sequence[str], lesson: Lesson, *, filtered: bool, seat: SeatId | None = None
) -> list[Person]:
    """A name on the class list is claimed once. Any other is a guest's, and is made distinct."""
    roster, chance = lesson.roster, lesson.chance()
    free = roster.unclaimed(apart_from=seat)
    taken = [*roster.names(apart_from=seat), *(each.name for each in roster.listed.values())]
    people = []
    for text in typed:
        if listed := roster.listed.get(squash(text)):
            if listed not in free:
                raise Refusal("name_taken")
            free.remove(listed)
            people.append(Person(listed.name, listed))
        else:
            [name] = distinct_names([check_name(text, filtered=filtered)], taken, chance)
            taken.append(name)
            people.append(Person(name, None))
    return people
