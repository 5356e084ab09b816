"""Folds that measure the training recipe on hands that each model never saw.

Neighbouring frames of one recording are nearly alike, so a random split would flatter. Whole
sources are left out instead. Real pinches may all come from one source, so for those, people are.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game_rules.errors import UserError
from lab.hands.evaluation import Comparison, Scores
from lab.hands.poses import Pose

_GROUPS_OF_PEOPLE = 3


class Fold(NamedTuple):
    name: str
    trained_on: list[Pose]
    left_out: list[Pose]


def by_source(poses: Sequence[Pose]) -> list[Fold]:
    sources = sorted({pose.source for pose in poses}, key=str)
    if len(sources) < 2:
        raise UserError("Validation leaves out whole sources; give poses from at least two.")
    return [_fold(str(name), poses, [pose.source == name for pose in poses]) for name in sources]


def by_pinching_person(poses: Sequence[Pose]) -> list[Fold]:
    """Unbroken runs of people, since an inferred id may split one person between neighbours."""
    people = sorted({pose.person for pose in poses if pose.pinch and pose.person})
    if len(people) < 2:  # Nobody would be left to learn a pinch from.
        return []
    groups = [set(group) for group in np.array_split(people, _GROUPS_OF_PEOPLE) if len(group)]
    return [
        _fold(f"{len(group)} people", poses, [pose.person in group for pose in poses])
        for group in groups
    ]


def pooled(results: Sequence[Comparison]) -> Comparison:
    def total(scores: Sequence[Scores]) -> Scores:
        return Scores(*(sum(rest, first) for first, *rest in zip(*scores, strict=True)))

    return Comparison(*map(total, zip(*results, strict=True)))


def _fold(name: str, poses: Sequence[Pose], left_out: Sequence[bool]) -> Fold:
    fold = Fold(name, [], [])
    for pose, is_left_out in zip(poses, left_out, strict=True):
        (fold.left_out if is_left_out else fold.trained_on).append(pose)
    return fold
