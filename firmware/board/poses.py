"""Knows the gestures that were taught as a tilt held still, with no movement."""

from firmware.board.layout import EXAMPLE_BYTES, IS_POSE

LEAST_POSE_REACH = 6
"""In a description's steps of 42 mg: about 15 degrees."""


def tilt_gaps(tilt: bytes, others: list[bytes]) -> list[int]:
    x, y, z = tilt[:3]
    return sorted([abs(x - other[0]) + abs(y - other[1]) + abs(z - other[2]) for other in others])


class Poses:
    def __init__(self) -> None:
        self.taught: dict[int, tuple[list[bytes], int]] = {}
        self.resting_in: int | None = None

    def learn(self, gesture: int, examples: memoryview) -> None:
        """A gesture is a pose if most examples are: the odd one may be an accident."""
        starts = range(0, len(examples), EXAMPLE_BYTES)
        tilts = [bytes(examples[at : at + 3]) for at in starts if examples[at + IS_POSE]]
        if 2 * len(tilts) > len(starts):
            # The nearest to each is itself.
            gaps = sorted([sum(tilt_gaps(tilt, tilts)[:2]) for tilt in tilts])
            self.taught[gesture] = tilts, LEAST_POSE_REACH + 2 * gaps[len(gaps) // 2]

    def settle(self, tilt: bytes) -> int | None:
        """The pose that the board has come to rest in, unless it was there at its last rest too."""
        near = []
        for gesture, (tilts, reach) in self.taught.items():
            gap = tilt_gaps(tilt, tilts)[0]
            if gap <= reach:
                near.append((gap, gesture))
        before, self.resting_in = self.resting_in, min(near)[1] if near else None
        return None if self.resting_in == before else self.resting_in
