"""Whether an entrant is still in a round."""

from dataclasses import dataclass, field

from game_rules.model import Facts
from game_rules.round import Entrant, Outcome, Presence

AWAY_WAIT_MS = 8_000
"""How long a round waits for someone who has dropped or been excused, in case they come back."""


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

    def outcome(self, name: str, points: int, facts: Facts, *, counts: bool = True) -> Outcome:
        """An excused pupil keeps what they earned, and their zeros cost the team nothing."""
        spared = self.excused and not points
        return Outcome(
            seat=self.entrant.seat,
            team=self.entrant.team,
            outcome="excused" if spared else name,
            points=points,
            counts=counts and not spared,
            facts=facts,
        )
