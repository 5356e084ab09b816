from io import BytesIO
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from clients.simulated.hand import posed
from game_rules.errors import UserError
from game_rules.hands.features import FEATURES
from game_rules.hands.landmarks import Points, in_square_units
from game_rules.hands.reading import UNSURE
from game_rules.hands.recogniser import OUTPUTS, Recogniser

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

RECOGNISER = Recogniser.bundled()
COMBINATIONS = np.array(list(product([False, True], repeat=5)))
HANDS = np.array([posed(raised) for raised in COMBINATIONS])


def outputs(hands: np.ndarray) -> np.ndarray:
    readings = RECOGNISER.read(hands.astype(np.float32))
    return np.array([(*reading.raised, reading.pinch) for reading in readings])


def turned(hands: Points, angle: float, axes: tuple[int, int]) -> np.ndarray:
    rotation = np.eye(3)
    rotation[np.ix_(axes, axes)] = [[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]]
    return hands @ rotation


def archive(*contents: np.ndarray) -> bytes:
    file = BytesIO()
    np.savez(file, *contents)
    return file.getvalue()


@given(st.floats(0, 2 * np.pi), st.sampled_from([-1, 1]), st.floats(0.1, 5), st.floats(-1, 1))
def test_turning_mirroring_size_and_place_change_nothing(
    angle: float, mirror: int, size: float, place: float
) -> None:
    moved = turned(HANDS, angle, axes=(0, 1)) * (mirror, 1, 1) * size + place
    assert outputs(moved) == pytest.approx(outputs(HANDS), abs=1e-3)


@pytest.mark.parametrize("axes", [(0, 2), (1, 2)])
@pytest.mark.parametrize("degrees", range(0, 360, 30))
def test_fingers_are_read_from_any_side(axes: tuple[int, int], degrees: int) -> None:
    raised = outputs(turned(HANDS, np.radians(degrees), axes))[:, :5] > 0.5
    assert (raised == COMBINATIONS).all()


def test_square_units_undo_the_shape_of_the_frame() -> None:
    in_a_wide_frame = HANDS * np.float32([1, 1280 / 720, 1])
    assert in_square_units(in_a_wide_frame, 1280, 720) == pytest.approx(HANDS)


@pytest.mark.parametrize(
    "no_hand",
    [
        pytest.param(np.zeros((21, 3)), id="zeros"),
        pytest.param(np.full((21, 3), 0.5), id="one point"),
        pytest.param(np.full((21, 3), np.nan), id="nan"),
        pytest.param(np.full((21, 3), np.inf), id="infinite"),
        pytest.param(HANDS[0] * 1e30, id="huge"),
        pytest.param(np.random.default_rng(0).random((21, 3)), id="scattered"),
    ],
)
def test_what_is_no_hand_is_unsure_and_spoils_no_other(no_hand: np.ndarray) -> None:
    unsure, five = RECOGNISER.read(np.array([no_hand, HANDS[-1]], dtype=np.float32))
    assert unsure == UNSURE
    assert five.count == 5


@given(arrays(np.float32, (2, 21, 3)))
def test_any_numbers_give_probabilities(hands: Points) -> None:
    probabilities = outputs(hands)
    assert ((probabilities >= 0) & (probabilities <= 1)).all()


def test_no_hands_give_no_readings() -> None:
    assert RECOGNISER.read(HANDS[:0]) == []


def test_the_version_follows_the_weights() -> None:
    assert Recogniser.from_bytes(RECOGNISER.to_bytes()).version == RECOGNISER.version
    other = Recogniser.from_bytes(archive(np.zeros((FEATURES, OUTPUTS)), np.zeros(OUTPUTS)))
    assert other.version != RECOGNISER.version


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(b"", id="empty"),
        pytest.param(b"name,team\n", id="text"),
        pytest.param(RECOGNISER.to_bytes()[:5000], id="cut short"),
        pytest.param(archive(), id="no arrays"),
        pytest.param(archive(np.zeros((FEATURES, OUTPUTS))), id="no bias"),
        pytest.param(archive(np.zeros((3, OUTPUTS)), np.zeros(OUTPUTS)), id="other inputs"),
        pytest.param(archive(np.zeros((FEATURES, 2)), np.zeros(2)), id="other outputs"),
        pytest.param(archive(np.zeros((FEATURES, OUTPUTS)), np.full(OUTPUTS, np.nan)), id="nan"),
        pytest.param(archive(np.array([{}]), np.array([{}])), id="pickles"),
    ],
)
def test_a_wrong_file_is_refused_with_the_remedy(data: bytes) -> None:
    with pytest.raises(UserError, match="handplay train hands"):
        Recogniser.from_bytes(data)
