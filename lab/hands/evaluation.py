"""Scores the recogniser and the classic rules on the same labelled hands."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from game_rules.hands import classic
from game_rules.hands.landmarks import in_square_units
from game_rules.hands.reading import UNSURE, Move
from game_rules.hands.recogniser import Recogniser
from lab.hands.poses import Pose, square_hands

_FRAMES = [(640, 480), (1280, 720), (720, 1280), (480, 480)]
_FRAME_CENTRE = np.array([0.5, 0.5, 0])


class Answer(NamedTuple):
    """What a method says of one hand. None is no answer."""

    fingers: int | None = None
    move: Move | None = None
    pinch: bool | None = None


Method = Callable[[Sequence[Pose]], list[Answer]]
Label = int | str | None


@dataclass(frozen=True)
class Tally:
    confusion: Counter[tuple[Label, Label]]
    """How often each true label got each answer."""

    @property
    def total(self) -> int:
        return self.confusion.total()

    @property
    def answered(self) -> int:
        return sum(n for (_, answer), n in self.confusion.items() if answer is not None)

    @property
    def right(self) -> int:
        return sum(n for (truth, answer), n in self.confusion.items() if answer == truth)

    def __add__(self, other: Tally) -> Tally:
        return Tally(self.confusion + other.confusion)


class Scores(NamedTuple):
    fingers: Tally
    fingers_turned: Tally
    moves: Tally
    pinches: Tally
    fists: Tally
    """Whether each fist was called a pinch."""

    other_hands: Tally
    """The same, for hands that are neither fists nor pinches."""


class Comparison(NamedTuple):
    classic: Scores
    ours: Scores


def recogniser_answers(recogniser: Recogniser, poses: Sequence[Pose]) -> list[Answer]:
    return [
        Answer() if hand is UNSURE else Answer(hand.count, hand.move, hand.is_pinch)
        for hand in recogniser.read(square_hands(poses))
    ]


def compare(recogniser: Recogniser, poses: Sequence[Pose]) -> Comparison:
    """Both methods' scores on the poses in which a hand was found."""
    found = [pose for pose in poses if pose.image]
    ours = partial(recogniser_answers, recogniser)
    return Comparison(classic=_score(_classic_answers, found), ours=_score(ours, found))


def _classic_answers(poses: Sequence[Pose]) -> list[Answer]:
    hands = (pose.points for pose in poses)
    return [
        Answer(classic.count(hand), classic.move(hand), classic.is_pinch(hand)) for hand in hands
    ]


def _score(method: Method, found: Sequence[Pose]) -> Scores:
    rng = np.random.default_rng(0)
    plain = list(zip(found, method(found), strict=True))
    moved = list(zip(found, method([_turned(pose, rng) for pose in found]), strict=True))
    not_pinches = [(pose, answer) for pose, answer in plain if pose.pinch is False]

    def tally(pairs: list[tuple[Label, Label]]) -> Tally:
        return Tally(Counter(pair for pair in pairs if pair[0] is not None))

    return Scores(
        fingers=tally([(pose.count, answer.fingers) for pose, answer in plain]),
        fingers_turned=tally([(pose.count, answer.fingers) for pose, answer in moved]),
        moves=tally([(pose.rps, answer.move) for pose, answer in plain]),
        pinches=tally([(True, answer.pinch) for pose, answer in plain if pose.pinch]),
        fists=tally([(False, answer.pinch) for pose, answer in not_pinches if _is_fist(pose)]),
        other_hands=tally(
            [(False, answer.pinch) for pose, answer in not_pinches if not _is_fist(pose)]
        ),
    )


def _is_fist(pose: Pose) -> bool:
    return pose.rps == "rock" or pose.count == 0


def _turned(pose: Pose, rng: Generator) -> Pose:
    """The same hand turned by any angle, mirrored half the time, in a frame of another shape."""
    hand = square_hands([pose])[0]
    angle, mirror = rng.uniform(0, 2 * np.pi), rng.choice([-1, 1])
    cos, sin = np.cos(angle), np.sin(angle)
    turn = np.array([[mirror * cos, sin, 0], [-mirror * sin, cos, 0], [0, 0, 1]], dtype=np.float32)
    width, height = _FRAMES[rng.integers(len(_FRAMES))]
    # Swapping the sides undoes the conversion to square units.
    image = in_square_units((hand - hand.mean(axis=0)) @ turn, height, width) + _FRAME_CENTRE
    return pose.model_copy(update={"image": image.tolist(), "width": width, "height": height})
