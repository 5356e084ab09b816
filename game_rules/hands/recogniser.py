"""Reads a room's hands in one batch."""

from collections.abc import Sequence
from hashlib import sha256
from typing import Self

import numpy as np

from game_rules import bundled
from game_rules.errors import UserError
from game_rules.hands import network
from game_rules.hands.features import FEATURES, describe, has_hand_proportions
from game_rules.hands.landmarks import Points
from game_rules.hands.network import Layer
from game_rules.hands.reading import UNSURE, Reading

# The network's outputs are the five fingers, thumb first, and then the pinch.
PINCH = 5
OUTPUTS = 6


class Recogniser:
    def __init__(self, layers: Sequence[Layer]) -> None:
        self.layers = layers
        weights = b"".join(array.tobytes() for layer in layers for array in layer)
        self.version = sha256(weights).hexdigest()[:12]

    @classmethod
    def bundled(cls) -> Self:
        return cls.from_bytes(bundled.read("hands.npz"))

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        try:
            return cls(network.from_bytes(data, FEATURES, OUTPUTS))
        except ValueError as error:
            raise UserError(
                "That file is not a hand recogniser; make one with `handplay train hands`."
            ) from error

    def to_bytes(self) -> bytes:
        return network.to_bytes(self.layers)

    def read(self, hands: Points) -> list[Reading]:
        """One reading for each hand of an (n, 21, 3) batch in square units."""
        # Landmarks come from clients and can be anything; whatever overflows is read as unsure.
        with np.errstate(all="ignore"):
            features = describe(hands)
            outputs = network.probabilities(self.layers, features)
            readable = has_hand_proportions(features) & np.isfinite(outputs).all(axis=1)
        return [
            Reading(tuple(output[:PINCH]), output[PINCH]) if is_hand else UNSURE
            for output, is_hand in zip(outputs.tolist(), readable.tolist(), strict=True)
        ]
