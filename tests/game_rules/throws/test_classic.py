import numpy as np
import pytest

from game_rules.hands.landmarks import FINGERS
from game_rules.throws.classic import FEATURE_NAMES, Centroids, features, moved_fingers
from game_rules.throws.moves import MOVES
from game_rules.throws.trace import Trace

CUTOFF = 1000
FIST = [0.4] * 4


def hand(straightness):
    """Each finger has three equal bones that turn by one angle, and so spans (1 + 2 cos) / 3."""
    points = np.zeros((21, 3), np.float32)
    for joints, value in zip(FINGERS[1:], straightness, strict=True):
        turns = np.arccos((3 * value - 1) / 2) * np.arange(3)
        points[joints[1:], 1:] = np.column_stack([np.cos(turns), np.sin(turns)]).cumsum(axis=0)
    return points


def trace(frames, world=None):
    image = np.array([hand(each) for each in frames.values()], np.float32).reshape(-1, 21, 3)
    in_metres = world and np.array([hand(world)] * len(frames))
    return Trace(np.array(list(frames), float), image, in_metres, 640, 480)


def fists(*times_ms, world=None):
    return trace(dict.fromkeys(times_ms, FIST), world)


def test_features_are_the_last_straightness_and_its_rate_within_the_window():
    frames = {549: [1] * 4, 550: [0.4, 0.5, 0.3, 0.4], 650: FIST, 750: FIST}
    frames |= {850: [0.7, 0.8, 0.35, 0.45], 1001: [1] * 4}
    expected = [0.7, 0.8, 0.35, 0.45, 1, 1, 0.1667, 0.1667]
    assert features(trace(frames), CUTOFF) == pytest.approx(expected, abs=1e-4)
    assert FEATURE_NAMES[::7] == ("index_straightness", "little_rate")


@pytest.mark.parametrize(
    ("times_ms", "shortfall"),
    [
        ((), "no_hand"),
        ((1001, 1100, 1200, 1300), "no_hand"),
        ((550, 650, 750, 849), "stale"),
        ((549, 650, 750, 850), "too_few_samples"),
        ((901, 930, 960, 1000), "too_short"),
    ],
)
def test_a_shortfall_is_named(times_ms, shortfall):
    assert features(fists(*times_ms), CUTOFF) == shortfall


@pytest.mark.parametrize("times_ms", [(550, 650, 750, 850), (900, 930, 960, 1000)])
def test_samples_exactly_on_the_limits_pass(times_ms):
    assert features(fists(*times_ms), CUTOFF) == pytest.approx([*FIST, 0, 0, 0, 0])


def test_world_landmarks_are_preferred():
    assert features(fists(700, 800, 900, 1000, world=[0.9] * 4), CUTOFF)[:4] == pytest.approx(
        [0.9] * 4
    )


@pytest.mark.parametrize("junk", [0, np.nan, np.inf, 3e38])
def test_junk_gives_numbers(junk):
    image = np.full((4, 21, 3), junk, np.float32)
    image[:, ::2] *= -1
    junk_trace = Trace(np.array([700.0, 800, 900, 1000]), image, None, 1, 1)
    assert np.isfinite(features(junk_trace, CUTOFF)).all()


def test_a_finger_that_moved_before_the_window_has_no_rate_yet_is_reported():
    early = trace({100: [0.2, 0.4, 0.4, 0.4]} | dict.fromkeys((600, 700, 800, 900), FIST))
    assert features(early, CUTOFF)[4:] == pytest.approx([0] * 4)
    assert moved_fingers(early, CUTOFF) == ["index"]


def test_movement_counts_from_its_threshold_and_up_to_the_cutoff():
    frames = trace({100: FIST, 200: [0.4, 0.52, 0.519, 0.28], 1001: [1] * 4})
    assert moved_fingers(frames, CUTOFF) == ["middle", "little"]
    assert moved_fingers(frames, 100) == moved_fingers(frames, 0) == []


def trained(rows):
    return Centroids.fit([(row, move) for row, move in zip(rows, MOVES, strict=True)] * 3)


def test_standardising_uses_the_population_deviation_with_a_floor():
    model = trained([(0.2, 1), (0.5, 1), (0.8, 1)])
    assert model.standardised((0.7, 1.01)) == pytest.approx([0.816497, 0.2], abs=1e-6)


def test_the_nearest_centre_is_found_after_standardising():
    assert trained([(0, 0), (1, 100), (0, 200)]).predict((1, 10)) == "paper"


def test_ties_go_rock_paper_scissors():
    model = trained([(0.2,), (0.5,), (0.8,)])
    assert [model.predict((value,)) for value in (0.35, 0.65, 0.66)] == list(MOVES)


def test_every_move_needs_three_rounds():
    examples = [((0.5,), move) for move in MOVES * 3]
    assert Centroids.fit(examples)
    assert Centroids.fit(examples[:-1] + examples[:2]) is None
    assert Centroids.fit([]) is None


@pytest.mark.parametrize(
    ("shown", "move"), [(FIST, "rock"), ([0.9] * 4, "paper"), ([0.9, 0.9, 0.4, 0.4], "scissors")]
)
def test_the_artificial_preset_names_plain_throws(shown, move):
    throw = trace({600: FIST, 700: FIST, 800: FIST, 1000: shown})
    assert Centroids.artificial().predict(features(throw, CUTOFF)) == move
