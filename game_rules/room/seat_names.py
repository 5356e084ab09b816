"""Settles what a seat is called, and who its pupils are on the class list."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from game_rules.lesson import events
from game_rules.lesson.lesson import Lesson
from game_rules.lesson.roster import Roster, Seat
from game_rules.model import SeatId
from game_rules.refusal import Refusal
from game_rules.room.journal import Journal
from game_rules.text.catalogue import ENGLISH
from game_rules.text.names import check_allowed, distinct_names, name_key, names_meant, tidy_name


class Person(NamedTuple):
    name: str
    pupil: str | None
    """Their id on the class list."""


def people_called(
    typed: Sequence[str],
    lesson: Lesson,
    *,
    filtered_in: Collection[str] | None = None,
    language: str = ENGLISH,
    guests: Collection[int] = (),
    seat: SeatId | None = None,
) -> list[Person]:
    """A name on the class list is claimed once. Any other is a guest's, and is made distinct.

    `guests` are the places in `typed` of those who have said that they are not on the list.
    A guest's name may be rude in none of the languages `filtered_in`, and is made up in `language`.
    """
    roster, chance = lesson.roster, lesson.chance()
    names = [tidy_name(text) for text in typed]
    free = roster.unclaimed(apart_from=seat)
    taken = [
        *roster.names(apart_from=seat),
        *(each.name for each in roster.listed.values()),
        *roster.first_names.values(),
    ]
    people = []
    for place, name in enumerate(names):
        if listed := None if place in guests else _claimed(name, roster, free):
            free.remove(listed)
            people.append(Person(listed.name, listed.pupil))
        else:
            if filtered_in is not None:
                check_allowed(name, filtered_in)
            [distinct] = distinct_names([name], taken, chance, language)
            taken.append(distinct)
            people.append(Person(distinct, None))
    return people


def renamed(seat: Seat, place: int, typed: str, lesson: Lesson) -> Person:
    """A name on the class list makes them that pupil. Any other is a nickname."""
    guests = [] if listed_as(typed, lesson.roster) else [0]
    [person] = people_called([typed], lesson, guests=guests, seat=seat.id)
    partners = {pupil for at, pupil in enumerate(seat.pupils) if pupil and at != place}
    if person.pupil in partners:
        raise Refusal("name_taken")
    return Person(person.name, person.pupil or seat.pupils[place])


def people_on_list(seat: Seat, roster: Roster, before: Mapping[str, events.Listed]) -> list[Person]:
    """Who a seat's people are, now that the roster's list has taken the place of `before`."""
    free = roster.unclaimed() if seat.status == "seated" else []
    people = []
    for name, pupil in zip(seat.names, seat.pupils, strict=True):
        if not pupil and (listed := listed_as(name, roster)) and listed in free:
            is_new = listed.pupil not in before  # Or they have already said that it is not them.
            people.append(Person(listed.name, listed.pupil) if is_new else Person(name, None))
            free.remove(listed)
        elif pupil and pupil in before and before[pupil].name == name:
            listed = roster.listed.get(pupil)
            people.append(Person(listed.name if listed else name, pupil))
        else:
            people.append(Person(name, pupil))
    return people


def name_seat(journal: Journal, seat: Seat, people: Sequence[Person]) -> None:
    names, pupils = [each.name for each in people], [each.pupil for each in people]
    if (names, pupils) != (seat.names, seat.pupils):
        journal.record(events.Renamed(seat=seat.id, pupils=pupils, names=names))


def listed_as(name: str, roster: Roster) -> events.Listed | None:
    """The pupil with this whole name, or whom the class knows by it."""
    key = name_key(name)
    whole = {pupil: each.name for pupil, each in roster.listed.items()}
    for names in (whole, roster.first_names):
        alike = [pupil for pupil, known in names.items() if name_key(known) == key]
        if alike:
            return roster.listed[min(alike, key=lambda pupil: names[pupil] != name)]
    return None


def _claimed(name: str, roster: Roster, free: Sequence[events.Listed]) -> events.Listed | None:
    if listed := listed_as(name, roster):
        if listed not in free:
            raise Refusal("name_taken")
        return listed
    meant = names_meant(name, [each.name for each in free])
    if offers := [roster.first_names[each.pupil] for each in free if each.name in meant]:
        raise Refusal("name_shared", names=offers)
    return None
