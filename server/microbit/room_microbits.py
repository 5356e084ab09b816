"""One room's micro:bits. Each is shown its pupil's view, and plays through the room's entrance."""

from collections.abc import Callable
from contextlib import suppress

from firmware.radio_link import events
from firmware.radio_link.events import MicrobitId
from game_rules.microbit.inputs import Tilt
from game_rules.model import SeatId
from game_rules.protocol.frames import Pointer
from game_rules.protocol.views import PlayerView
from game_rules.refusal import Refusal
from game_rules.room.room import Room
from game_rules.round import TEACHER
from server.http.bodies import Microbits, MicrobitState
from server.microbit.handset import Handset
from server.microbit.router import MicrobitEvent, MicrobitRouter


class RoomMicrobits:
    def __init__(
        self,
        room: Room,
        router: MicrobitRouter,
        catch_up: Callable[[], int],
        on_change: Callable[[], None],
        on_ink: Callable[[], None],
    ) -> None:
        self._room = room
        self.router = router
        self._catch_up = catch_up
        self._on_change = on_change
        self._on_ink = on_ink
        self._seats: dict[MicrobitId, SeatId] = {}
        self._handsets: dict[MicrobitId, Handset] = {}

    @property
    def in_game(self) -> bool:
        return self._room.lesson.in_game

    def names_of(self, microbit: MicrobitId) -> list[str]:
        roster = self._room.lesson.roster
        return roster.shown_names(roster.seat(self._seats[microbit]))

    def overview(self) -> Microbits:
        router, roster = self.router, self._room.lesson.roster
        microbits = [
            _microbit_state(each, self._seats.get(each.microbit), [])
            for each in router.microbits()
            if each.microbit in self._seats or each.presence == "unclaimed"
        ]
        microbits += [
            _microbit_state(each, None, holder.names_of(each.microbit))
            for each, holder in router.offer_to(self)
        ]
        return Microbits(
            hubs=router.hubs,
            boards=microbits,
            troubles=router.troubles,
            first_names={roster.listed[pupil].name: n for pupil, n in roster.first_names.items()},
        )

    def find(self, pattern: str | None, pipe: str, *, by_teacher: bool) -> MicrobitId:
        return self.router.find(self, pattern, pipe, by_teacher=by_teacher)

    def give_up(self, microbit: MicrobitId) -> None:
        self._handsets.pop(microbit, None)
        seat = self._seats.pop(microbit)
        with suppress(Refusal):  # The lesson or the seat has just gone, and the claim with it.
            self._room.pair(TEACHER, None, seat, self._catch_up())
        self._on_change()

    def follow_roster(self, *, retrain: bool = False) -> None:
        """Claims and releases micro:bits to match the log. Claims end with the lesson."""
        lesson = self._room.lesson
        seated = [] if lesson.closed else lesson.roster.seated
        before = self._seats
        self._seats = {seat.microbit: seat.id for seat in seated if seat.microbit}
        for microbit in before.keys() - self._seats.keys():
            self._handsets.pop(microbit, None)
            self.router.release(microbit)
        for microbit in self._seats.keys() - before.keys():
            self.router.claim(microbit, self, retrain=retrain)

    def compose(self) -> Callable[[], None]:
        """As for the pages: take each view now, and call the result once it is on disk."""
        self.follow_roster()
        builder = self._room.views()
        views = {
            microbit: builder.view(self._room.player(s)) for microbit, s in self._seats.items()
        }

        def deliver() -> None:
            for microbit, view in views.items():
                if microbit in self._seats and isinstance(view, PlayerView):
                    handset = self._handsets.setdefault(microbit, Handset(view))
                    handset.show(view)
                    self.router.tell(microbit, handset.order)

        return deliver

    def hear(self, event: MicrobitEvent) -> None:
        microbit = event.microbit
        now, room, handset = self._catch_up(), self._room, self._handsets.get(microbit)
        with suppress(Refusal):  # A micro:bit has no way to say why, and shows how things stand.
            viewer = room.player(seat := self._seats[microbit])
            if isinstance(event, events.MicrobitSeen):
                arrive_or_go = room.connect if event.presence == "connected" else room.drop
                arrive_or_go(seat, now, "microbit")
                self._on_change()
            elif handset and isinstance(event, Tilt):
                for step in handset.tilt(event, now):
                    if isinstance(step, Pointer):
                        room.point(viewer, step, now)
                        self._on_ink()
                    else:
                        room.handle(viewer, step, now)
                        self._on_change()
            elif handset and not isinstance(event, Tilt):
                act = handset.choose(event.choice, now - event.age_ms)
                self.router.tell(microbit, handset.order)
                if act:
                    room.handle(viewer, act, now)
                    self._on_change()


def _microbit_state(
    seen: events.MicrobitSeen, seat: SeatId | None, held_by: list[str]
) -> MicrobitState:
    return MicrobitState(
        seat=seat,
        pattern=seen.pattern,
        presence=seen.presence,
        learning=seen.learning,
        signal_dbm=seen.signal_dbm,
        held_by=held_by,
    )
