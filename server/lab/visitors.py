"""Who is using the Lab: a teacher, or one of their seated pupils, and how often."""

from typing import NamedTuple

from starlette.requests import Request

from game_rules.errors import UserError
from game_rules.model import SeatId
from game_rules.text.catalogue import Phrase
from server.lab import limits
from server.network.throttle import Bucket, BucketsByKey
from server.rooms.clock import Clock

BUSY = Phrase("problem.lab.busy")


class Visitor(NamedTuple):
    room: str
    seat: SeatId | None
    """None for the teacher, whose room is only what they say it is."""

    @property
    def is_teacher(self) -> bool:
        return self.seat is None


def named_room(request: Request) -> str:
    return request.query_params.get("room", "").upper()


class LabAllowances:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._each = BucketsByKey(limits.REQUESTS_FROM_VISITOR)
        self._everyone = Bucket(limits.REQUESTS_FROM_EVERYONE)

    def charge(self, teacher_id: str, visitor: Visitor) -> None:
        now_ms = self._clock.read()
        own = self._each[teacher_id if visitor.is_teacher else visitor]
        if not (own.take(now_ms) and (visitor.is_teacher or self._everyone.take(now_ms))):
            raise UserError(BUSY)
