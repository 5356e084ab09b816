"""What the program shows at one moment, and what the keyboard does then."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from clients.catalogue import text
from game_rules.protocol.commands import Command

if TYPE_CHECKING:
    from cv2.typing import MatLike


class Key(NamedTuple):
    does: str
    command: Command


@dataclass(frozen=True, slots=True)
class Panel:
    headline: str
    lines: Sequence[str] = ()
    keys: Mapping[str, Key] = field(default_factory=dict)
    on_text: Callable[[str], Command | None] | None = None
    """Set while whole words are wanted. Otherwise a key acts at once."""
    left_ms: float | None = None
    paint: Callable[[], MatLike] | None = None
    """Makes the main picture, of the canvas's size. Without one, the camera takes its place."""

    @property
    def captions(self) -> list[str]:
        keys = [
            text("program.key", key=key.upper(), does=does) for key, (does, _) in self.keys.items()
        ]
        return [line for line in (*self.lines, *keys) if line]

    def command_for(self, typed: str) -> Command | None:
        if key := self.keys.get(typed.lower()):
            return key.command
        return self.on_text(typed) if self.on_text else None
