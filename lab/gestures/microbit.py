"""The controller's own motion and learner modules, fed from recordings in place of a sensor."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from firmware.board.layout import IS_POSE
from firmware.hosted import HostedFirmware
from lab.gestures import numpy_kernels
from lab.gestures.recordings import RATE_HZ, Recording, Sample, fires

if TYPE_CHECKING:
    from firmware.board.learner import Learner
    from firmware.board.motion import Motion

NUMPY_KERNELS = {
    f"firmware.board.{name}": numpy_kernels for name in ("kernels", "gesture_kernels", "rotation")
}
_FIRMWARE = HostedFirmware(NUMPY_KERNELS)


class SensedRecording:
    """As a micro:bit senses it, with its first and last samples held for a second."""

    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self.label = recording.label

    @cached_property
    def movements(self) -> list[tuple[bytes, int]]:
        """Each movement's description and strength, and each pose that is held."""
        samples = self.recording.at_50_hz()
        return _stream(samples[:1] * RATE_HZ + samples + samples[-1:] * RATE_HZ)[1]

    @cached_property
    def example(self) -> bytes:
        """The strongest movement, or the last second's pose if a micro:bit would record none."""
        strongest = max(self.movements, key=lambda movement: movement[1], default=(b"", 0))
        if strongest[1] >= _FIRMWARE.module("motion").LEAST_STRENGTH_MG:
            return strongest[0]
        return _stream(self.recording.at_50_hz())[0].pose()

    @property
    def is_pose(self) -> bool:
        return bool(self.example[IS_POSE])


class TrainedMicrobit:
    def __init__(self, examples: Mapping[str, Sequence[SensedRecording]]) -> None:
        self._labels = list(examples)
        counts = [len(takes) for takes in examples.values()]
        joined = b"".join(take.example for takes in examples.values() for take in takes)
        self._learner: Learner = _FIRMWARE.module("learner").Learner(len(counts))
        for _ in self._learner.train(counts, joined):
            pass

    def best_match(self, take: SensedRecording) -> str:
        return self._labels[self._learner.best_match(take.example)[0]]

    def answers(self, take: SensedRecording) -> dict[str, str]:
        """Each judge's best match, however far off it is."""
        distances, chances = self._learner.opinions(take.example)
        return {
            "Network": self._labels[chances.index(max(chances))],
            "Nearest example": self._labels[distances.index(min(distances))],
            "Combined": self.best_match(take),
        }

    def fired(self, take: SensedRecording) -> list[str]:
        """Each recording starts afresh, as on a micro:bit that has just been switched on."""
        self._learner.poses.resting_in = None
        verdicts = (self._learner.judge(*movement) for movement in take.movements)
        labels = (self._labels[gesture] for gesture in verdicts if gesture is not None)
        return list(filter(fires, labels))


def _stream(samples: list[Sample]) -> tuple[Motion, list[tuple[bytes, int]]]:
    motion: Motion = _FIRMWARE.module("motion").Motion()
    return motion, list(filter(None, map(motion.feed, samples)))
