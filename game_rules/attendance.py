"""Whether an entrant is still in a round."""

from dataclasses import dataclass, field

from game_rules.game import Entrant, Outcome, Presence
from game_rules.model import Facts

DROP_WAIT_MS = 8_000


@dataclass(slots=True)
class Attendance:
    entrant: Entrant
    dropped_ms: int | None = field(init=False)
    left: bool = field(default=False, init=False)
    excused: bool = field(default=False, init=False)

    def __post_init__(self) -> None:
        self.dropped_ms = None if self.entrant.connected else 0

    @property
    def gone(self) -> bool:
        return self.left or self.excused

    def note(self, presence: Presence, now: int) -> None:
        self.dropped_ms = now if presence.state == "dropped" else None
        self.left |= presence.state == "left"
        self.excused |= presence.state == "excused"

    def outcome(self, name: str, points: int, facts: Facts, *, counts: bool = True) -> Outcome:
        """Being excused overrides whatever they did."""
        return Outcome(
            seat=self.entrant.seat,
            team=self.entrant.team,
            outcome="excused" if self.excused else name,
            points=0 if self.excused else points,
            counts=counts and not self.excused,
            facts=facts,
        )
