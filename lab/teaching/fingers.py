"""Three ways to count fingers, tried on the same people, whom none of them learned from."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.random import Generator

from game_rules.hands.landmarks import Points
from game_rules.hands.recogniser import Recogniser
from lab.hands.poses import Pose
from lab.teaching.blueprints import finger_network
from lab.teaching.experiment import Array, Examples, Experiment, Labels, confusion
from lab.teaching.photos import COUNTS, Photo, Split, moved

ANSWERS = (*COUNTS, "none")
TILT_DEGREES = 45

_TRAINING_TILT_DEGREES = 50
_TRAINING_SHIFT = 0.08

type FindHands = Callable[[MatLike], Points]
"""MediaPipe's image landmarks for a photo, shaped (hands, 21, 3)."""

type Method = Callable[[MatLike], int | None]


class CountingTrial(NamedTuple):
    source: str
    tilted: bool
    people: int
    confusions: dict[str, Labels]
    """For each method. The last column counts the photos that got no answer."""


def experiment(split: Split, epochs: int, seed: int) -> Experiment:
    training, validation = _examples(split.training), _examples(split.validation)
    return Experiment(
        finger_network(),
        COUNTS,
        training,
        validation,
        epochs,
        batch=8,
        learning_rate=3e-4,
        seed=seed,
        weight_decay=1e-4,
        vary=_varied,
    )


def network_input(pixels: MatLike) -> Array:
    side = finger_network().side
    shrunk = cv2.resize(pixels, (side, side), interpolation=cv2.INTER_AREA)
    return shrunk.transpose(2, 0, 1).astype(np.float32) / 255


def without_held_out(poses: Sequence[Pose], split: Split) -> list[Pose]:
    """Keeps a photographed source's poses only up to its last training person."""
    last_trained = {photo.source: "" for photo in split.held_out}
    for photo in split.training:
        last_trained[photo.source] = max(last_trained[photo.source], photo.person)
    held_out = {photo.person for photo in split.held_out}
    return [
        pose
        for pose in poses
        if pose.person not in held_out
        and (
            pose.source not in last_trained
            or (pose.person and pose.person <= last_trained[pose.source])
        )
    ]


def count_from_landmarks(recogniser: Recogniser, find: FindHands, pixels: MatLike) -> int | None:
    hands = find(pixels)
    if not len(hands):  # MediaPipe often misses a hand that fills the picture.
        border = len(pixels) // 3
        hands = find(
            cv2.copyMakeBorder(pixels, border, border, border, border, cv2.BORDER_CONSTANT)
        )
    # The photo is square, so its landmarks are in square units already.
    return recogniser.read(hands)[0].count if len(hands) else None


def compare(methods: Mapping[str, Method], held_out: Sequence[Photo]) -> Iterator[CountingTrial]:
    for source in dict.fromkeys(photo.source for photo in held_out):
        photos = [photo for photo in held_out if photo.source == source]
        truths = np.array([photo.fingers for photo in photos])
        sides = np.random.default_rng(0).choice([-1, 1], len(photos)).tolist()
        for degrees in 0, TILT_DEGREES:
            shown = [moved(p.pixels, degrees * side) for p, side in zip(photos, sides, strict=True)]
            confusions = {
                name: confusion(truths, _answers(method, shown), len(ANSWERS))[: len(COUNTS)]
                for name, method in methods.items()
            }
            yield CountingTrial(
                source, degrees > 0, len({photo.person for photo in photos}), confusions
            )


def _answers(method: Method, shown: Sequence[MatLike]) -> Labels:
    return np.array([len(COUNTS) if count is None else count for count in map(method, shown)])


def _examples(photos: Sequence[Photo]) -> Examples:
    inputs = np.array([network_input(photo.pixels) for photo in photos])
    return Examples(inputs, np.array([photo.fingers for photo in photos]))


def _varied(batch: Array, rng: Generator) -> Array:
    """Each photo mirrored half the time, turned and shifted."""
    varied = [
        moved(
            np.ascontiguousarray(pixels[:, :: rng.choice([-1, 1])]),
            rng.uniform(-_TRAINING_TILT_DEGREES, _TRAINING_TILT_DEGREES),
            rng.uniform(-_TRAINING_SHIFT, _TRAINING_SHIFT, 2).tolist(),
        )
        for pixels in batch.transpose(0, 2, 3, 1)
    ]
    return np.array(varied, np.float32).transpose(0, 3, 1, 2)
