"""Who was in a room, class by class.

A lesson has one class. A room in format 1 could change its class midway, so its log is divided
into a roll for each, with the list and the seats as they stood when that class finished.
"""

from collections.abc import Callable, Iterable
from copy import deepcopy
from dataclasses import dataclass, field

from game_rules.history.event_log import WHOLE_LOG, Logged
from game_rules.lesson import events
from game_rules.lesson.roster import Roster
from game_rules.model import SeatId
from game_rules.text.names import is_erased

EVENTS = (
    events.ClassChosen,
    events.Listed,
    events.Seated,
    events.Renamed,
    events.Unseated,
    events.Readmitted,
    events.TeamsChanged,
)


@dataclass(slots=True)
class Roll:
    roster: Roster = field(default_factory=Roster)
    span: range = WHOLE_LOG
    """The numbers of its events in the chain."""
    joined: set[SeatId] = field(default_factory=set)
    """The seats that were taken in that time, and not just left over from the class before."""

    @property
    def class_id(self) -> str | None:
        return self.roster.class_list.class_id if self.roster.class_list else None


class RollReader:
    def __init__(
        self,
        has_rounds: Callable[[range], bool],
        disguise: Callable[[events.Event], events.Event],
    ) -> None:
        self._has_rounds = has_rounds
        self._disguise = disguise
        self._earlier: list[Roll] = []
        self._roll = Roll()
        self._real_names: dict[SeatId, list[str]] = {}

    def read(self, logged: Iterable[Logged]) -> list[Roll]:
        """Their spans cover the log."""
        for seq, _, event in logged:
            self._apply(seq, event)
        found = [*self._earlier, self._roll]
        if self._earlier and not self._took_place(WHOLE_LOG.stop):
            found.pop()
            found[-1].span = WHOLE_LOG[found[-1].span.start :]
        for each in self._earlier:  # An untimed round can take in someone who came afterwards.
            each.roster.seats = self._roll.roster.seats | each.roster.seats
        return found

    def _apply(self, seq: int, event: events.Event) -> None:
        match event:
            case events.ClassChosen() if event.class_id != self._roll.class_id:
                self._change_class(seq, event.class_id)
            case events.Readmitted():
                self._roll.joined.add(event.seat)
            case events.Seated():
                self._roll.joined.add(event.seat)
                self._real_names[event.seat] = event.names
            case events.Renamed():
                if event.names == self._real_names[event.seat]:
                    event = _with_ids_kept(event, self._roll.roster)
                self._real_names[event.seat] = event.names
                self._restore_partner(event)
        self._roll.roster.apply(self._disguise(event))

    def _change_class(self, seq: int, class_id: str | None) -> None:
        """A list takes in whatever was played just before it with no list."""
        roll = self._roll
        if roll.class_id and self._took_place(seq):
            span = range(roll.span.start, seq)
            self._earlier.append(Roll(deepcopy(roll.roster), span, roll.joined))
            self._roll = Roll(roll.roster, WHOLE_LOG[seq:])
        elif self._earlier and self._earlier[-1].class_id == class_id:
            resumed = self._earlier.pop()
            roll.span = WHOLE_LOG[resumed.span.start :]
            roll.joined |= resumed.joined
            for seat in resumed.roster.seats.values():
                roll.roster.seats[seat.id].pupils = seat.pupils

    def _took_place(self, until_seq: int) -> bool:
        """A list that was chosen by mistake, and put right, had no lesson."""
        roll = self._roll
        listed_came = any(any(roll.roster.seats[seat].pupils) for seat in roll.joined)
        return listed_came or self._has_rounds(range(roll.span.start, until_seq))

    def _restore_partner(self, event: events.Renamed) -> None:
        """A pair's names are erased together, and then the partner's is put on record again."""
        if any(map(is_erased, event.names)):
            for roster in (each.roster for each in self._earlier):
                if (seat := roster.seats.get(event.seat)) and seat.erased:
                    named = zip(event.names, seat.pupils, strict=True)
                    pupils = [None if is_erased(name) else id_ for name, id_ in named]
                    roster.apply(self._disguise(event.model_copy(update={"pupils": pupils})))


def _with_ids_kept(event: events.Renamed, roster: Roster) -> events.Renamed:
    """Format 1 matched seats to an updated list by name, and so lost a renamed pupil's id."""
    seat = roster.seats[event.seat]
    matched = zip(seat.pupils, event.pupils or [None] * seat.people, strict=True)
    pupils = [old if old in roster.listed else new for old, new in matched]
    return event.model_copy(update={"pupils": pupils})
