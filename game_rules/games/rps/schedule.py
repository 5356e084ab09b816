"""When things happen in a throw. Clients are told in advance, and keep time themselves."""

from typing import Self

from game_rules.model import Model

READY_MS = 600
HOLD_MS = 700
CONFIRM_MS = 3_000
WAIT_MS = 500
"""Enough for a slow tracker and a slow network together, and over before HOLD is."""
SHOW_WITHIN_MS = 200
"""In a duel, a move shown any later after the reveal could have been copied."""
SHOW_AT_FRONT_WITHIN_MS = 350
"""A projector shows the beat late, and a webcam sees the hand late."""
_HOLD_AT_FRONT_MS = 1_200
"""Enough frames to read a move by, from a slow laptop that has to find the hand again."""

_SEAL_WITHIN_MS = 100
_BEATS = 3
# Long enough for the schedule to be saved and to cross a slow network.
_LEAD_IN_MS, _FIRST_LEAD_IN_MS = 1_200, 5_000


class Schedule(Model):
    """Times on the round's clock."""

    beats_ms: list[int]
    """Rock, paper, scissors. The fourth beat is the reveal."""
    cutoff_ms: int
    wait_ms: int = 0
    """How long after the cutoff the server waits for what a device captured before it."""
    reveal_ms: int
    end_ms: int

    @classmethod
    def starting(cls, start_ms: int, move_ms: int, lead_ms: int, hold_ms: int = HOLD_MS) -> Self:
        reveal_ms = start_ms + READY_MS + move_ms
        return cls(
            beats_ms=[start_ms + (reveal_ms - start_ms) * beat // _BEATS for beat in range(_BEATS)],
            cutoff_ms=reveal_ms - lead_ms,
            wait_ms=WAIT_MS,
            reveal_ms=reveal_ms,
            end_ms=reveal_ms + hold_ms,
        )

    @classmethod
    def after_lead_in(
        cls, move_ms: int, lead_ms: int, *, first: bool, at_front: bool = False
    ) -> Self:
        start_ms = _FIRST_LEAD_IN_MS if first else _LEAD_IN_MS
        return cls.starting(start_ms, move_ms, lead_ms, _HOLD_AT_FRONT_MS if at_front else HOLD_MS)

    @property
    def start_ms(self) -> int:
        return self.beats_ms[0]

    @property
    def lead_ms(self) -> int:
        return self.reveal_ms - self.cutoff_ms

    def can_predict_at(self, now: int, waited_ms: int) -> bool:
        """From the reveal on, the machine has only a moment after it has stopped waiting."""
        return now < max(self.reveal_ms, self.cutoff_ms + waited_ms + _SEAL_WITHIN_MS)
