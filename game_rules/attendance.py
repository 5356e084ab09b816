"""Whether an entrant is still in a round, and what their link has held up."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from game_rules.model import Facts
from game_rules.refusal import Refusal
from game_rules.round import Entrant, Outcome, Presence

AWAY_WAIT_MS = 8_000
"""How long a round waits for someone who has dropped or been excused, in case they come back."""
LONGEST_STALL_MS = 6_000
"""The most that a stall is waited for or made up for, since a cheat can cause one at will."""
UNNOTICED_DELAY_MS = 1_000
"""A move can be held up for this long without its link being found to have stalled."""


@dataclass(slots=True)
class Attendance:
    entrant: Entrant
    dropped_ms: int | None = field(init=False)
    was_connected: bool = field(init=False)
    """At any time in this round."""
    excused_ms: int | None = field(default=None, init=False)
    left: bool = field(default=False, init=False)
    stalled_since_ms: int | None = field(default=None, init=False)
    past_stalls: list[range] = field(default_factory=list, init=False)

    def __post_init__(self) -> None:
        self.was_connected = self.entrant.connected
        self.dropped_ms = None if self.entrant.connected else 0

    @property
    def excused(self) -> bool:
        return self.excused_ms is not None

    @property
    def gone(self) -> bool:
        return self.left or self.excused

    @property
    def is_cut_off(self) -> bool:
        return self.dropped_ms is not None or self.stalled_since_ms is not None

    @property
    def away_ms(self) -> int | None:
        """Since when they have been dropped or excused."""
        return min(
            (at for at in (self.dropped_ms, self.excused_ms) if at is not None), default=None
        )

    def note(self, presence: Presence, now: int) -> None:
        match presence.state:
            case "connected":
                self.dropped_ms, self.was_connected = None, True
            case "dropped":
                self.dropped_ms = now
            case "left":
                self.left = True
            case "excused":
                self.excused_ms = now
            case "included":
                self.excused_ms, self.left = None, False
            case "stalled":
                self.stalled_since_ms = presence.since_ms
            case "caught_up":
                self.past_stalls.append(range(self.stalled_since_ms or 0, now))
                self.stalled_since_ms = None

    def made_ms(self, claimed_ms: int | None, now: int, closing_ms: int | None) -> int:
        """When a move was made, as far as its link bears that out."""
        if claimed_ms is None:
            return now
        if is_after_closing(claimed_ms, now, closing_ms):
            raise Refusal("too_late")
        stalled_ms = 0 if self.stalled_since_ms is None else now - self.stalled_since_ms
        allowed_ms = min(max(stalled_ms, UNNOTICED_DELAY_MS), LONGEST_STALL_MS)
        return max(min(claimed_ms, now), now - allowed_ms)

    def outcome(
        self, name: str, points: int, facts: Facts, *, counts: bool = True, done: bool = False
    ) -> Outcome:
        """An excused pupil keeps what they earned, and their zeros cost the team nothing.

        A link that is down at the end is no cause of anything, once they have scored or are `done`.
        """
        spared = self.excused and not points
        return Outcome(
            seat=self.entrant.seat,
            team=self.entrant.team,
            outcome="excused" if spared else name,
            points=points,
            counts=counts and not spared,
            facts=facts | self._link_facts(had_more_to_send=not (done or points)),
        )

    def _link_facts(self, *, had_more_to_send: bool) -> Facts:
        facts: Facts = {}
        if self.past_stalls:
            facts["stalled_ms"] = sum(
                stall.stop - max(stall.start, 0) for stall in self.past_stalls
            )
        if self.stalled_since_ms is not None and had_more_to_send:
            facts["cut_off"] = True
        return facts


def is_after_closing(made_ms: int, now: int, closing_ms: int | None) -> bool:
    """Only while the round's clock waits can something that was done too late arrive in time."""
    return closing_ms is not None and now + 1 == closing_ms <= made_ms


def time_lost_ms(stalls: Iterable[range], from_ms: int, made_ms: int) -> int:
    """The time since `from_ms` that these stalls took from a move, counting an overlap once.

    A stall that the move was itself made in had not kept from the pupil what they needed.
    """
    lost_ms, counted_to_ms = 0, from_ms
    for stall in sorted(stalls, key=lambda stall: stall.start):
        if counted_to_ms < stall.stop <= made_ms:
            lost_ms += stall.stop - max(stall.start, counted_to_ms)
            counted_to_ms = stall.stop
    return min(lost_ms, LONGEST_STALL_MS)
