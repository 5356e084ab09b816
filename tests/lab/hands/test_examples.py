"""Labelled, grafted and synthetic examples say true things about their hands."""

from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from clients.simulated.hand import posed
from game_rules.hands.recogniser import PINCH
from lab.hands.examples import OPEN_GAP, UNKNOWN, in_palm_frame, pinch_gap
from lab.hands.grafting import grafted
from lab.hands.labels import labelled
from lab.hands.poses import Pose
from lab.hands.synthetic import synthetic

COMBINATIONS = set(product([0, 1], repeat=5))


def pose(shown: str, pinching: bool = False, **labels: object) -> Pose:
    hand = posed([finger == "1" for finger in shown], pinching)
    return Pose.model_validate({"image": hand.tolist(), "width": 1, "height": 1, **labels})


def test_left_and_right_hands_meet_in_the_palm_frame() -> None:
    hand = posed([True, True, False, False, False])
    mirrored_and_sideways = 3 * hand[:, [1, 0, 2]] + 1
    first, second = in_palm_frame(np.array([hand, mirrored_and_sideways]))
    assert first == pytest.approx(second, abs=1e-4)


@pytest.mark.parametrize(
    ("example", "targets"),
    [
        (pose("11100", fingers=3), [1, 1, 1, 0, 0, 0]),
        (pose("01110", fingers=3), [0, 1, 1, 1, 0, 0]),
        (pose("00111", pinching=True, fingers=3, pinch=True), [0, 0, 1, 1, 1, 1]),
        (pose("10001", raised=[True, False, False, False, True]), [1, 0, 0, 0, 1, UNKNOWN]),
        (pose("00000", rps="rock"), [0, 0, 0, 0, 0, UNKNOWN]),
        (pose("01100", rps="scissors"), [UNKNOWN, 1, 1, 0, 0, 0]),
    ],
)
def test_labels_become_a_target_for_each_finger(example: Pose, targets: list[float]) -> None:
    assert_array_equal(labelled([example]).targets, [targets])


def test_poses_that_can_teach_nothing_are_dropped() -> None:
    no_hand = Pose.model_validate({"image": None, "fingers": 1})
    unlabelled, mistracked = pose("11111"), pose("00000", fingers=5)
    assert len(labelled([no_hand, unlabelled, mistracked]).hands) == 0


def test_grafting_a_fist_and_a_palm_gives_every_combination() -> None:
    real = labelled([pose("00000", fingers=0), pose("11111", fingers=5)])
    hands, targets = grafted(real, 1000, np.random.default_rng(0))
    assert {tuple(row) for row in targets[:, :PINCH]} == COMBINATIONS
    expected = in_palm_frame(np.array([posed(row) for row in targets[:, :PINCH]]))
    assert hands == pytest.approx(expected, abs=1e-4)


def test_grafting_curls_the_other_fingers_of_a_pinch_and_keeps_it_closed() -> None:
    real = labelled([pose("00000", fingers=0), pose("00111", True, fingers=3, pinch=True)])
    hands, targets = grafted(real, 500, np.random.default_rng(0))
    pinches = targets[:, PINCH] == 1
    assert [0, 0, 0, 0, 0] in targets[pinches, :PINCH].tolist()
    assert pinch_gap(hands[pinches]) == pytest.approx(pinch_gap(real.hands)[1])


def test_synthetic_hands_cover_every_combination_and_every_pinch() -> None:
    hands, targets = synthetic(2000, np.random.default_rng(0))
    pinches = targets[:, PINCH] == 1
    assert np.isfinite(hands).all()
    assert {tuple(row) for row in targets[:, :PINCH]} >= COMBINATIONS
    assert len(np.unique(targets[pinches, 2:PINCH], axis=0)) == 8
    assert pinch_gap(hands[pinches]).max() < OPEN_GAP
