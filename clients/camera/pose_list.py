"""The poses that `handplay capture` asks for, with their labels."""

from collections.abc import Sequence
from typing import NamedTuple

from game_rules.errors import UserError
from game_rules.hands.reading import Move


class WantedPose(NamedTuple):
    name: str
    fingers: str
    """Thumb first: `|` is raised and `.` is not."""
    rps: Move | None = None
    pinch: bool = False
    thumb_is_free: bool = False

    @property
    def example(self) -> list[bool]:
        return [finger == "|" for finger in self.fingers]

    @property
    def labels(self) -> dict[str, object]:
        raised = None if self.thumb_is_free else self.example
        return {"label": self.name, "raised": raised, "rps": self.rps, "pinch": self.pinch}


POSES = (
    WantedPose("fist", ".....", "rock"),
    WantedPose("one", ".|..."),
    WantedPose("two", ".||..", "scissors"),
    WantedPose("three", ".|||."),
    WantedPose("four", ".||||"),
    WantedPose("five", "|||||", "paper"),
    WantedPose("thumb-one", "|...."),
    WantedPose("thumb-two", "||..."),
    WantedPose("thumb-three", "|||.."),
    WantedPose("thumb-four", "||||."),
    WantedPose("little", "....|"),
    WantedPose("rock", ".....", "rock", thumb_is_free=True),
    WantedPose("paper", "|||||", "paper", thumb_is_free=True),
    WantedPose("scissors", ".||..", "scissors", thumb_is_free=True),
    WantedPose("pinch-open", "..|||", pinch=True),
    WantedPose("pinch-curled", ".....", pinch=True),
    WantedPose("fist-thumb-beside", ".....", "rock"),
)


def chosen_poses(names: Sequence[str]) -> Sequence[WantedPose]:
    """The named poses in the order given, or all of them."""
    by_name = {pose.name: pose for pose in POSES}
    try:
        return [by_name[name] for name in names] or POSES
    except KeyError as error:
        raise UserError(f"There is no pose {error}; choose from {', '.join(by_name)}.") from None
