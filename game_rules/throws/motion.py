"""What anyone's hand says about the coming move: two small networks, one after the other.

The first reads a frame into a few numbers, starting with how open each finger is. The second takes
those of a window's frames, and the time left to the reveal, and gives the chance of each move.
"""

from hashlib import sha256
from io import BytesIO
from typing import NamedTuple, Self
from zipfile import BadZipFile

import numpy as np
from numpy.lib.npyio import NpzFile
from numpy.typing import NDArray

from game_rules.errors import UserError
from game_rules.hands import network
from game_rules.hands.features import FEATURES, describe
from game_rules.hands.landmarks import Points
from game_rules.hands.network import Layer
from game_rules.throws.key_frames import AGES_MS
from game_rules.throws.moves import MOVES

SHAPE = 8
"""How many numbers a frame is read into."""

_LEAD_SCALES_MS = np.array([50, 120, 300])
_AGE_SCALE_MS = 100
MOTION = SHAPE * len(AGES_MS) + len(_LEAD_SCALES_MS) + len(AGES_MS) - 1

_LONGEST_PALMS = 5
_LEAST_CHANCE = 1e-6


class MotionModel(NamedTuple):
    frame_layers: list[Layer]
    glimpse_layers: list[Layer]

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        try:
            with NpzFile(BytesIO(data), allow_pickle=False) as file:
                frame, window = (file[name].tobytes() for name in cls._fields)
            return cls(
                network.from_bytes(frame, FEATURES, SHAPE),
                network.from_bytes(window, MOTION, len(MOVES)),
            )
        except (BadZipFile, KeyError, ValueError) as error:
            raise UserError(
                "That file is not a throw predictor; make one with `handplay train throws`."
            ) from error

    def to_bytes(self) -> bytes:
        file = BytesIO()
        frame, window = (np.frombuffer(network.to_bytes(layers), np.uint8) for layers in self)
        np.savez(file, frame_layers=frame, glimpse_layers=window)
        return file.getvalue()

    @property
    def version(self) -> str:
        arrays = (array for layers in self for layer in layers for array in layer)
        return sha256(b"".join(array.tobytes() for array in arrays)).hexdigest()[:12]

    def shapes(self, hands: Points) -> NDArray[np.float32]:
        """(n, SHAPE), each from 0 to 1, for hands in square units."""
        return network.probabilities(self.frame_layers, distances(hands))

    def chances(
        self, shapes: NDArray[np.float32], times_ms: NDArray[np.float64]
    ) -> NDArray[np.float32]:
        """(n, 3) for the shapes and times in n windows, if all moves are played equally."""
        inputs = np.hstack([shapes.reshape(-1, SHAPE * len(AGES_MS)), timing(times_ms)])
        scores = network.probabilities(self.glimpse_layers, inputs) + _LEAST_CHANCE
        return np.asarray(scores / scores.sum(axis=1, keepdims=True))


def distances(hands: Points) -> NDArray[np.float32]:
    """The recogniser's features, kept finite for a palm that has no size."""
    features = describe(hands)
    return np.fmin(features, np.float32(_LONGEST_PALMS), out=features)


def timing(times_ms: NDArray[np.float64]) -> NDArray[np.float32]:
    """How near the reveal each window ends, and how close together its frames are."""
    newest = times_ms[:, :1]
    spans = [np.minimum(newest, 0) / _LEAD_SCALES_MS, (times_ms[:, 1:] - newest) / _AGE_SCALE_MS]
    return np.exp(np.hstack(spans), dtype=np.float32)
