"""Who may use the Lab: the teacher, and seated pupils. A pupil's game socket is left alone."""

from typing import NamedTuple

from starlette.requests import Request

from game_rules.errors import UserError
from game_rules.model import SeatId
from game_rules.protocol.messages import Resume
from server.http.requests import peer_of
from server.lab import limits
from server.network.throttle import Bucket, BucketsByKey
from server.rooms.registry import RoomRegistry

BUSY = "The Lab is busy; try again in a moment."


class Visitor(NamedTuple):
    room: str
    seat: SeatId | None
    """None for the teacher, whose room is only what they say it is."""

    @property
    def is_teacher(self) -> bool:
        return self.seat is None


class LabAdmission:
    def __init__(self, registry: RoomRegistry) -> None:
        self._registry = registry
        self._each = BucketsByKey(limits.REQUESTS_FROM_VISITOR)
        self._everyone = Bucket(limits.REQUESTS_FROM_EVERYONE)

    def admit(self, request: Request) -> Visitor:
        """Takes `?room=CODE`, with `Authorization: Bearer KEY` or `Authorization: Seat TOKEN`."""
        room = request.query_params.get("room", "").upper()
        scheme, _, secret = request.headers.get("authorization", "").partition(" ")
        if scheme == "Seat":
            # A wrong code is answered as a wrong token is, so that codes cannot be found here.
            visitor = Visitor(
                room, self._registry.room(room, "seat_gone").admit(Resume(token=secret)).seat
            )
        else:
            self._registry.access.check_teacher(secret, peer_of(request))
            visitor = Visitor(room, None)

        now_ms = self._registry.clock.read()
        own = self._each["teacher" if visitor.is_teacher else str(visitor)]
        if not (own.take(now_ms) and (visitor.is_teacher or self._everyone.take(now_ms))):
            raise UserError(BUSY)
        return visitor
