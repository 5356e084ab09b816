"""Learns gestures from a few examples of each.

Two judges name a movement: the nearest recorded example, and a neural network. The network must
always pick something, so it is the examples that can say "none of these".
"""

from __future__ import annotations

from array import array
from collections.abc import Iterator

from firmware.board.gesture_kernels import compare, to_inputs
from firmware.board.layout import EXAMPLE_BYTES, MOMENT_BYTES, SUMMARY_BYTES
from firmware.board.network import Network

HIDDEN_UNITS = 16
ROUNDS = 300
LEARNING_RATE = 0.04
NETWORK_SAY = 0.1
"""When the network is sure of a gesture, that gesture's examples count as a tenth nearer."""
LEAST_REACH = 1750
MOST_REACH = 2900


def shifted(example: bytes, moments: int) -> bytes:
    """The same movement, a little early or late."""
    summary, shape = example[:SUMMARY_BYTES], example[SUMMARY_BYTES:]
    if moments > 0:
        return summary + shape[:MOMENT_BYTES] * moments + shape[: -moments * MOMENT_BYTES]
    return summary + shape[-moments * MOMENT_BYTES :] + shape[-MOMENT_BYTES:] * -moments


class Learner:
    def __init__(self, counts: list[int], examples: bytes) -> None:
        """The examples are joined end to end, and `counts` says how many each gesture has."""
        self.examples = examples
        self.spans = [(sum(counts[:index]), count) for index, count in enumerate(counts)]
        self.distances = array("i", bytearray(4 * sum(counts)))
        self.network = Network(EXAMPLE_BYTES, HIDDEN_UNITS, len(counts))
        self.centre = b""
        self.reaches: list[int] = []

    def example(self, index: int) -> bytes:
        return self.examples[index * EXAMPLE_BYTES : (index + 1) * EXAMPLE_BYTES]

    def train(self) -> Iterator[int]:
        """Yields the percentage done. Chance plays no part, so the result is always the same."""
        totals = [0] * EXAMPLE_BYTES
        for first, count in self.spans:
            members = [self.example(first + index) for index in range(count)]
            totals = [sum(values) for values in zip(totals, *members)]
            self.reaches.append(self.reach_of(members))
        self.centre = bytes(total // len(self.distances) for total in totals)
        network, seed = self.network, 1
        for round_ in range(ROUNDS):
            for answer, (first, count) in enumerate(self.spans):
                seed = seed * 2053 % 262139
                example = shifted(self.example(first + round_ % count), seed % 5 - 2)
                to_inputs(network.inputs, example, self.centre, 2 * seed + 1)
                network.correct(network.predict(), answer, LEARNING_RATE)
            yield 100 * round_ // ROUNDS

    def reach_of(self, members: list[bytes]) -> int:
        """How far from a gesture's examples still counts: further if they vary."""
        joined, gaps = b"".join(members), []
        for member in members:
            compare(self.distances, member, joined, len(members))
            # The nearest is the example itself. One that stands alone gets the widest reach.
            gaps.append(sorted(list(self.distances[: len(members)]) + [2 * MOST_REACH])[1])
        return min(LEAST_REACH + sorted(gaps)[len(gaps) // 2] // 2, MOST_REACH)

    def opinions(self, movement: bytes) -> tuple[list[int], list[float]]:
        """For each gesture, the distance to its nearest example and the network's chance."""
        compare(self.distances, movement, self.examples, len(self.distances))
        to_inputs(self.network.inputs, movement, self.centre, 0)
        nearest = [min(self.distances[first : first + count]) for first, count in self.spans]
        return nearest, self.network.predict()

    def judge(self, movement: bytes) -> tuple[int, bool]:
        """The likeliest gesture, and whether the movement is close enough to count as it."""
        nearest, chances = self.opinions(movement)
        scores = [near * (1 - NETWORK_SAY * chance) for near, chance in zip(nearest, chances)]
        best = scores.index(min(scores))
        return best, nearest[best] <= self.reaches[best]
