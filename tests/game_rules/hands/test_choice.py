import cmath
import math

import numpy as np
import pytest

from clients.simulated.hand import posed
from game_rules.games.rps.schedule import Schedule
from game_rules.games.rps.streaming import in_a_duel
from game_rules.hands.camera_hands import LONE_HAND_MS, LOOK_AROUND_MS, CameraHands
from game_rules.hands.choice import MOVING_MS, REMEMBER_SIZE_MS
from game_rules.hands.counter import BOTH_HANDS
from game_rules.ink.brush import ONE_HAND
from game_rules.protocol.frames import HandsFrame, read_frames
from tests.support.rooms import LIBRARY

THROW = in_a_duel(Schedule.starting(0, move_ms=800, lead_ms=200))
EVERY_GAME = pytest.mark.parametrize("order", [BOTH_HANDS, ONE_HAND, THROW])
WIDTH, HEIGHT = 1280, 720


def hand(x, y, palm_px=50, tilt=0, fingers=2):
    """With its palm at these pixels, turned by `tilt` degrees from upright."""
    points = posed([0 < finger <= fingers for finger in range(5)], False)
    flat = points[:, 0] + 1j * points[:, 1]
    turn = -1j * palm_px * cmath.rect(1, math.radians(tilt)) / (flat[9] - flat[0])
    flat = (flat - (flat[0] + flat[9]) / 2) * turn + complex(x, y)
    return np.stack([flat.real / WIDTH, flat.imag / HEIGHT, points[:, 2] * abs(turn) / WIDTH], 1)


class Camera:
    def __init__(self, order):
        self.order, self.now_ms, self.hands = order, 0, CameraHands()

    def sees(self, *hands, for_ms=1):
        """The places of those that count in the first lane."""
        for _ in range(0, for_ms, 50):
            self.now_ms += 50
            frame = HandsFrame.of(np.array(hands), WIDTH, HEIGHT, self.now_ms)
            self.frames = self.hands.choose(frame, self.order)
        self.cue = self.hands.cue.snapshot()
        self.advice = self.cue.lanes[0].advice
        return self.cue.lanes[0].hands


@EVERY_GAME
@pytest.mark.parametrize(
    "other",
    [
        pytest.param(hand(700, 600, tilt=170), id="hanging"),
        pytest.param(hand(700, 620, palm_px=80, tilt=90), id="on the desk"),
        pytest.param(hand(700, 560), id="upright in the lap"),
        pytest.param(hand(700, 100, palm_px=28), id="a classmate's"),
    ],
)
def test_only_the_raised_hand_counts_though_the_other_was_seen_first(order, other):
    camera = Camera(order)
    camera.sees(other, for_ms=1_000)
    assert camera.sees(other, hand(500, 250)) == [1]
    assert camera.advice is None
    assert camera.frames[0].landmarks == HandsFrame.of(hand(500, 250), 1, 1, 0).landmarks


def test_a_doubled_hand_counts_once():
    assert Camera(BOTH_HANDS).sees(hand(500, 250), hand(510, 260, palm_px=55)) == [0]


@pytest.mark.parametrize(("lower_px", "tilt"), [(0, 0), (150, 0), (100, 35), (40, 55)])
def test_two_counting_hands_may_be_uneven_and_lean(lower_px, tilt):
    both = hand(500, 250, tilt=-tilt), hand(700, 250 + lower_px, palm_px=42, tilt=tilt)
    assert Camera(BOTH_HANDS).sees(*both) == [0, 1]


@EVERY_GAME
def test_the_trouble_is_named(order):
    camera = Camera(order)
    assert (camera.sees(), camera.advice) == ([], "no_hand")
    assert (camera.sees(hand(700, 600, tilt=180)), camera.advice) == ([], "hands_up")
    assert (camera.sees(hand(300, 200, palm_px=15)), camera.advice) == ([0], "come_closer")


def test_a_lone_hand_stops_counting_soon_after_it_drops():
    camera = Camera(BOTH_HANDS)
    assert camera.sees(hand(500, 400), for_ms=1_000) == [0]
    assert camera.sees(hand(500, 500, tilt=170), for_ms=LONE_HAND_MS) == []


def test_a_classmate_does_not_take_over_when_the_pupil_lowers_their_hand():
    camera, behind = Camera(BOTH_HANDS), hand(900, 200, palm_px=30)
    camera.sees(hand(500, 250, palm_px=80), behind, for_ms=1_000)
    assert (camera.sees(behind, for_ms=2_000), camera.advice) == ([], "come_closer")
    assert camera.sees(behind, for_ms=REMEMBER_SIZE_MS) == [0]


def test_the_brush_keeps_to_its_hand_through_a_rival_a_reordering_and_a_blink():
    camera, rival = Camera(ONE_HAND), hand(900, 150)
    camera.sees(hand(400, 300))
    for step in range(1, 9):
        assert camera.sees(rival, hand(400, 300 + 40 * step, tilt=10 * step)) == [1]
    assert camera.sees(rival) == []
    assert camera.sees(hand(400, 620, tilt=80), rival) == [0]


def test_a_sideways_throw_is_chosen_over_a_hand_under_the_chin_and_through_the_hold():
    camera, chin = Camera(THROW), hand(640, 200)
    for y in (500, 440, 500):
        camera.sees(chin, hand(400, y, tilt=100))
    assert camera.sees(chin, hand(400, 500, tilt=100), for_ms=MOVING_MS - 100) == [1]
    assert Camera(THROW).sees(hand(400, 620, tilt=100)) == [0]


def test_the_search_is_constant_until_a_hand_has_settled_and_then_stays_near_it():
    camera = Camera(BOTH_HANDS)
    camera.sees(hand(700, 600, tilt=180), for_ms=2_000)
    assert camera.cue.search.gap_ms == 0
    camera.sees(hand(500, 250), for_ms=LOOK_AROUND_MS)
    assert camera.cue.search.gap_ms == 0
    camera.sees(hand(500, 250), for_ms=100)
    ((left, _, width, _),) = camera.cue.search.boxes
    assert camera.cue.search.gap_ms == BOTH_HANDS.search.gap_ms
    assert left < 500 / WIDTH < left + width < 1


def test_each_lane_is_a_camera_of_its_own():
    camera = Camera(BOTH_HANDS.in_lanes(4))
    camera.sees(
        hand(1120, 300, fingers=4), hand(80, 200, palm_px=30, fingers=1), hand(500, 600, tilt=180)
    )
    sightings = read_frames(camera.frames, LIBRARY.recogniser)
    counts = {each.lane: [reading.count for reading in each.readings] for each in sightings}
    assert counts == {0: [1], 1: [], 2: [], 3: [4]}
    assert [lane.advice for lane in camera.cue.lanes] == [None, "hands_up", "no_hand", None]
    assert sightings[3].hands[0, [0, 9], :2].mean(0) == pytest.approx([0.5, 300 / 320], abs=0.01)
