"""The channel and group that keep one class's micro:bits apart from another's."""

import hashlib
from typing import NamedTuple

CHANNELS = range(2, 81)
"""2402 to 2480 MHz. The radio has a few more, at the very edges of the band."""
GROUPS = range(256)


class RadioSettings(NamedTuple):
    channel: int
    group: int

    @classmethod
    def for_teacher(cls, teacher_key: str) -> RadioSettings:
        """Always the same for one key, and no clue to it."""
        digest = hashlib.sha256(b"handplay radio " + teacher_key.encode()).digest()
        return cls(CHANNELS[int.from_bytes(digest[:4]) % len(CHANNELS)], digest[4])
