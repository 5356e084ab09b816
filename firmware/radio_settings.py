"""The channel and group that keep one class's micro:bits apart from another's."""

import hashlib
import json
import secrets
from typing import NamedTuple

CHANNELS = range(2, 81)
"""2402 to 2480 MHz. The radio has a few more, at the very edges of the band."""
BESIDE_WIFI = (24, 25, 49, 50, *range(74, 81))
"""The channels that lie outside Wi-Fi's channels 1, 6 and 11."""
GROUPS = range(256)


class RadioSettings(NamedTuple):
    channel: int
    group: int

    def as_json(self) -> bytes:
        return json.dumps(self._asdict()).encode()

    @classmethod
    def fresh(cls) -> RadioSettings:
        return cls(secrets.choice(BESIDE_WIFI), secrets.choice(GROUPS))

    @classmethod
    def for_teacher(cls, teacher_key: str) -> RadioSettings:
        """What a folder that stores no settings has flashed. It is no clue to the key."""
        digest = hashlib.sha256(b"handplay radio " + teacher_key.encode()).digest()
        return cls(CHANNELS[int.from_bytes(digest[:4]) % len(CHANNELS)], digest[4])
