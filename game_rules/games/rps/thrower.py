"""One seat through one throw."""

from dataclasses import dataclass, field

from game_rules.attendance import Attendance
from game_rules.games.rps.actions import Seal, Seen, Throw, Trouble
from game_rules.games.rps.commitment import Commitment
from game_rules.games.rps.delivery import Delivery
from game_rules.games.rps.recordings import Recorder
from game_rules.hands.reading import Move
from game_rules.latest_message import LatestMessage
from game_rules.model import Facts, Input
from game_rules.round import Presence


@dataclass(slots=True)
class Thrower(Attendance):
    delivery: Delivery
    recorder: Recorder = field(default_factory=Recorder)
    commitment: LatestMessage[Commitment] = field(default_factory=LatestMessage)
    seal: Seal | None = None
    seen: Seen | None = None
    thrown: Throw | None = None
    claimed_ms: int = 0
    """When the tap says that it was made. `thrown` has the time that it is credited with."""
    confirmed: bool = False

    def note(self, presence: Presence, now: int) -> None:
        super().note(presence, now)
        self.delivery.note_link(self.down_since_ms, now)

    @property
    def move(self) -> Move | None:
        made = self.thrown or self.seen
        return made.move if made else None

    @property
    def has_camera(self) -> bool:
        return self.entrant.camera or bool(self.recorder.recording)

    @property
    def watched(self) -> bool:
        return bool(self.seal and self.seal.watched)

    @property
    def unread(self) -> bool:
        """There was a camera, and it could not tell the move."""
        return bool(self.seen and self.seen.trouble)

    @property
    def down_since_ms(self) -> int | None:
        """While its link is dropped or stalled."""
        return self.stalled_since_ms if self.dropped_ms is None else self.dropped_ms

    @property
    def stalled(self) -> bool:
        return bool(self.seen and self.seen.stalled)

    @property
    def trouble(self) -> Trouble | None:
        """Why there is no move, where it was not for want of trying."""
        if self.move:
            return None
        cut_off = self.stalled or (self.dropped_ms is not None and self.entrant.connected)
        return (self.seen and self.seen.trouble) or ("connection" if cut_off else None)

    @property
    def input(self) -> Input | None:
        if self.thrown and not self.confirmed:
            return self.thrown.input
        return "camera" if self.move or self.unread else None

    def facts(self) -> Facts:
        return {
            "input": self.input,
            "move": self.move,
            "scored_move": self.move,
            "no_move": self.trouble,
        }
