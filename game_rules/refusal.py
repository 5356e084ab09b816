"""Saying no. A refusal carries a code; the clients' catalogue holds the sentence for each."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Literal

RefusalCode = Literal[
    # Getting in
    "bad_message",
    "too_large",
    "flooding",
    "wrong_protocol",
    "no_such_room",
    "too_many_tries",
    "wrong_key",
    "insecure",
    "room_locked",
    "room_full",
    "one_moment",
    "too_many_rooms",
    "wrong_site",
    "too_many_screens",
    "name_too_long",
    "name_not_allowed",
    "name_taken",
    "name_shared",
    "wrong_pass",
    "seat_gone",
    "removed",
    "replaced",
    "lesson_over",
    "server_error",
    "cannot_save",
    # Running a room
    "not_allowed",
    "not_now",
    "no_such_seat",
    "no_such_team",
    "no_such_round",
    "no_such_address",
    "too_many_rounds",
    "nobody_here",
    "needs_devices",
    # Playing
    "paused",
    "too_late",
    "slow_down",
    "board_full",
    "no_such_bank",
    # micro:bits
    "no_such_board",
    "pattern_twice",
    "other_firmware",
]


class Refusal(Exception):  # noqa: N818 - a refusal is an answer, not a fault
    """Raised before any state changes, so that it costs its sender alone."""

    def __init__(
        self, code: RefusalCode | StrEnum, limit: int | None = None, *, names: Sequence[str] = ()
    ) -> None:
        super().__init__(code)
        self.code = str(code)
        self.limit = limit
        self.names = list(names)
