"""Everyone whom a room's log names, under every name that they have had in it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from game_rules.history.event_log import WHOLE_LOG
from game_rules.history.lessons import LoggedLesson
from game_rules.lesson import events
from game_rules.model import SeatId
from game_rules.text.names import is_erased
from server.exports.lessons import lessons_in
from server.log.store import Store

NAMING_EVENTS = (events.Listed, events.Seated, events.Renamed)


class SchoolClass(NamedTuple):
    id: str | None = None
    name: str | None = None


@dataclass(slots=True, eq=False)
class Sitter:
    """The pupil in one place of a seat."""

    seat: SeatId
    pupil: str | None
    in_class: SchoolClass
    span: range
    """The events during which the seat was theirs."""
    latest: Naming = field(init=False)


class Naming(NamedTuple):
    seq: int
    name: str
    """Empty once erased."""
    pupil: str | None
    in_class: SchoolClass
    sitter: Sitter | None = None
    """Null for an entry of the class list."""


class People:
    """A room in format 1 can have held several classes, which passed their seats on by name."""

    def __init__(self, store: Store, code: str) -> None:
        self.code = code
        self.lessons = lessons_in(store, code)
        self.namings: list[Naming] = []
        """Those that have not been erased."""
        self.seats: dict[SeatId, dict[int, Sitter]] = {}
        """Who has each place now."""
        self.classes = [SchoolClass()]
        """Every one that was chosen, if only by mistake."""
        for seq, _, event in store.some_events(code, (events.ClassChosen, *NAMING_EVENTS)):
            match event:
                case events.ClassChosen():
                    self.classes.append(SchoolClass(event.class_id, event.name))
                case events.Listed() if event.name:
                    self.namings.append(Naming(seq, event.name, event.pupil, self.classes[-1]))
                case events.Seated() | events.Renamed():
                    self._name_seat(seq, event)

    def lesson_at(self, seq: int) -> LoggedLesson:
        return next(each for each in self.lessons if seq in each.span)

    def _name_seat(self, seq: int, event: events.Seated | events.Renamed) -> None:
        lesson, places = self.lesson_at(seq), self.seats.setdefault(event.seat, {})
        for place, settled in enumerate(lesson.roster.seats[event.seat].pupils):
            sitter = places.get(place)
            if not sitter or settled not in (None, sitter.pupil):
                since = lesson.span.start if sitter else 0
                if sitter:
                    sitter.span = range(sitter.span.start, since)
                in_class = SchoolClass(lesson.class_id, lesson.class_name)
                sitter = places[place] = Sitter(event.seat, settled, in_class, WHOLE_LOG[since:])
            name = event.names[place] if event.names and not is_erased(event.names[place]) else ""
            pupil = event.pupils[place] if event.pupils else None
            in_class = self.classes[-1] if pupil else sitter.in_class
            sitter.latest = Naming(seq, name, pupil, in_class, sitter)
            if name:
                self.namings.append(sitter.latest)
