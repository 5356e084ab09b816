"""Learns gestures from a few examples of each.

Two judges name a movement: the nearest recorded example, and a neural network. The network must
always pick something, so it is the examples that can say "none of these".
"""

from __future__ import annotations

from array import array
from collections.abc import Iterator

from firmware.board.gesture_kernels import compare, to_inputs
from firmware.board.layout import EXAMPLE_BYTES, IS_POSE, MOMENT_BYTES
from firmware.board.network import Network
from firmware.board.poses import Poses

HIDDEN_UNITS = 16
ROUNDS = 200
LEARNING_RATE = 0.04
NETWORK_SAY = 0.1
"""When the network is sure of a gesture, that gesture's examples count as a tenth nearer."""
LEAST_REACH = 1750
MOST_REACH = 2800
EVERYDAY_STRENGTH_MG = 600
MOST_EXTRA_REACH = 600
"""A movement stronger than walking is likely meant, and harder to repeat, so it may stray more."""


class Learner:
    def __init__(self, gestures: int) -> None:
        self.network = Network(EXAMPLE_BYTES, HIDDEN_UNITS, gestures)
        self.unvaried = array("i", (0, 0))

    def train(self, counts: list[int], examples: bytes | bytearray) -> Iterator[int]:
        """The examples are joined end to end, and `counts` says how many each gesture has.

        Yields the percentage done. Chance plays no part, so the result is always the same.
        """
        total = sum(counts)
        self.examples = memoryview(examples)[: total * EXAMPLE_BYTES]
        self.distances = array("i", range(total))
        self.spans = [(sum(counts[:index]), count) for index, count in enumerate(counts)]
        self.reaches = [self.reach_of(first, count) for first, count in self.spans]
        self.poses = Poses()
        for gesture, (first, count) in enumerate(self.spans):
            self.poses.learn(gesture, self.some(first, count))
        sums = [0] * EXAMPLE_BYTES
        for index, value in enumerate(self.examples):
            sums[index % EXAMPLE_BYTES] += value
        self.centre = bytes(value // total for value in sums)
        network, seed, vary = self.network, 1, array("i", (0, 0))
        network.forget()
        for round_ in range(ROUNDS):
            for answer, (first, count) in enumerate(self.spans):
                # Each time it is shown, an example is a little noisy and a little early or late.
                seed = seed * 2053 % 262139
                vary[0], vary[1] = 2 * seed + 1, (seed % 5 - 2) * MOMENT_BYTES
                to_inputs(network.inputs, self.some(first + round_ % count, 1), self.centre, vary)
                network.correct(network.predict(), answer, LEARNING_RATE)
            yield 100 * round_ // ROUNDS

    def some(self, first: int, count: int) -> memoryview:
        return self.examples[first * EXAMPLE_BYTES : (first + count) * EXAMPLE_BYTES]

    def reach_of(self, first: int, count: int) -> int:
        """How far from a gesture's examples still counts: further if they vary."""
        gaps = []
        for index in range(first, first + count):
            compare(self.distances, self.some(index, 1), self.some(first, count), count)
            # The nearest is the example itself. One that stands alone gets the widest reach.
            gaps.append(sorted(list(self.distances[:count]) + [2 * MOST_REACH])[1])
        return min(LEAST_REACH + sorted(gaps)[count // 2] // 2, MOST_REACH)

    def opinions(self, movement: bytes) -> tuple[list[int], list[float]]:
        """For each gesture, the distance to its nearest example and the network's chance."""
        compare(self.distances, movement, self.examples, len(self.distances))
        to_inputs(self.network.inputs, movement, self.centre, self.unvaried)
        nearest = [min(self.distances[first : first + count]) for first, count in self.spans]
        return nearest, self.network.predict()

    def best_match(self, movement: bytes) -> tuple[int, int]:
        """The likeliest gesture, and the distance to its nearest example."""
        nearest, chances = self.opinions(movement)
        scores = [near * (1 - NETWORK_SAY * chance) for near, chance in zip(nearest, chances)]
        best = scores.index(min(scores))
        return best, nearest[best]

    def judge(self, movement: bytes, strength_mg: int) -> int | None:
        """The gesture that a movement or a pose fires, if any."""
        if movement[IS_POSE]:
            return self.poses.settle(movement)
        gesture, distance = self.best_match(movement)
        extra = min(max(strength_mg - EVERYDAY_STRENGTH_MG, 0), MOST_EXTRA_REACH)
        nearest = self.some(list(self.distances).index(distance, self.spans[gesture][0]), 1)
        # What looks most like a pose is only the hand trembling.
        if nearest[IS_POSE] or gesture in self.poses.taught:
            return None
        return gesture if distance <= self.reaches[gesture] + extra else None
