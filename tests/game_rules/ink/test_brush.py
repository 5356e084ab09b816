import cmath
import gzip
import json
import math

import numpy as np
import pytest

from clients.games.air_art.doodles import hand_at
from clients.simulated.hand import posed
from game_rules.games.air_art.actions import PickBrush, Undo
from game_rules.games.air_art.artist_tools import ArtistTools
from game_rules.hands.landmarks import INDEX_TIP, in_square_units
from game_rules.hands.reading import Reading
from game_rules.ink.brush import Brush, Grip, board_position
from game_rules.ink.canvas import PAPER, Canvas, Op, decode_marks
from game_rules.protocol.frames import Pointer, Sighting
from tests.support.rooms import LIBRARY

MIDDLE = 400 + 300j
PALM = posed([True] * 5) + np.float32([0.5, 0.5, 0])
FIST = posed([False] * 5) + np.float32([0.5, 0.5, 0])
PINCH = posed([False, False, True, True, True], pinch=True) + np.float32([0.5, 0.5, 0])


def seen(at_ms, *hands, height=0.75):
    points = np.array(hands, dtype=np.float32).reshape(-1, 21, 3)
    return Sighting(at_ms, height, points, LIBRARY.recogniser.read(points))


def grips(*timeline):
    brush = Brush()
    return [brush.follow(seen(at_ms, hand)).grip for at_ms, hand in timeline]


def ink(sightings, **easel_options):
    tools = ArtistTools(Canvas(0, recorded=True), **easel_options)
    for sighting in sightings:
        tools.follow_hand(sighting, sighting.stage_ms, inking=True)
    return [mark for mark in decode_marks(tools.canvas.recording) if mark.op <= Op.LINE]


def test_a_pinch_paints_at_once_and_a_fist_never_does():
    assert grips((0, FIST), (33, PINCH), (66, FIST)) == [Grip.LIFTED, Grip.PAINTING, Grip.LIFTED]


def test_a_loosening_pinch_keeps_painting_but_would_not_start():
    brush, hand = Brush(), PINCH[None]
    pens = [
        brush.follow(Sighting(33 * frame, 0.75, hand, [Reading((0, 0, 1, 1, 1), pinch)]))
        for frame, pinch in enumerate([0.4, 0.6, 0.4, 0.2, 0.4])
    ]
    assert [pen.grip is Grip.PAINTING for pen in pens] == [False, True, True, False, False]


def test_an_open_palm_erases_once_held_and_a_pinch_returns_to_the_pen():
    timeline = (1250, PALM), (1490, PALM), (1600, PALM), (1633, PINCH)
    assert grips(*timeline) == [Grip.LIFTED, Grip.LIFTED, Grip.ERASING, Grip.PAINTING]


def test_any_other_pose_resets_the_dwell():
    assert set(grips((0, PALM), (200, FIST), (300, PALM), (600, PALM))) == {Grip.LIFTED}


def test_the_eraser_is_three_times_the_brush():
    (mark,) = ink([seen(0, PALM), seen(400, PALM)])
    assert (mark.colour, mark.width) == (PAPER, 48)


def test_three_pixels_of_jitter_give_a_steady_dot():
    chance, hand = np.random.default_rng(0), hand_at(MIDDLE, pinching=True)
    shaken = [hand + np.float32([*chance.uniform(-3, 3, 2) / 640, 0]) for _ in range(120)]
    marks = ink(seen(33 * frame, each) for frame, each in enumerate(shaken))
    assert [mark.op for mark in marks].count(Op.START) == 1
    assert (
        max(abs(complex(mark.x, mark.y) - MIDDLE) for mark in marks[10:]) < 3.5
    )  # The thin brush.


def test_a_fast_sweep_at_15_fps_is_one_line_that_keeps_up():
    xs = range(20, 800, 190)
    marks = ink(seen(67 * n, hand_at(x + 300j, pinching=True)) for n, x in enumerate(xs))
    assert [mark.op for mark in marks] == [Op.START, Op.LINE, Op.LINE, Op.LINE, Op.LINE]
    assert xs[-1] - marks[-1].x < 20


@pytest.mark.parametrize("gap", [[seen(100)], []], ids=["empty frames", "no frames"])
def test_no_line_crosses_half_a_second_without_a_hand(gap):
    left, right = (hand_at(x + 300j, pinching=True) for x in (300, 400))
    marks = ink([seen(0, left), *gap, seen(500, right)])
    assert [(mark.op, round(mark.x)) for mark in marks] == [(Op.START, 300), (Op.START, 400)]


@pytest.mark.parametrize("height", [9 / 16, 3 / 4, 16 / 9])
def test_a_circle_stays_round_and_corners_are_in_reach_at_any_aspect_ratio(height):
    def cursor(x, y):
        return board_position(np.full((21, 3), [x, y, 0], np.float32), height)

    centre = cursor(0.5, height / 2)
    ring = [0.5 + height / 2 * 1j + cmath.rect(0.1, math.tau * n / 12) for n in range(12)]
    radii = [abs(cursor(point.real, point.imag) - centre) for point in ring]
    assert radii == pytest.approx([radii[0]] * 12, rel=1e-4)

    top_left, bottom_right = cursor(0.85, 0.2 * height), cursor(0.15, 0.85 * height)
    assert max(top_left.real, top_left.imag) <= 0
    assert bottom_right.real >= 800
    assert bottom_right.imag >= 600


def test_the_cursor_does_not_hook_as_a_real_hand_pinches(real_data):
    with gzip.open(real_data / "hands/sequences/dex-retargeting.jsonl.gz") as file:
        clip = json.loads(file.readline())
    width, height = clip["width"], clip["height"]
    images = np.float32([frame["image"] for frame in clip["frames"][295:345]])
    hands = in_square_units(images, width, height)
    pinching = [reading.is_pinch for reading in LIBRARY.recogniser.read(hands)]
    assert not pinching[0]
    assert all(pinching[18:36])

    ours = [board_position(hand, height / width) for hand in hands]
    fingertip = [
        board_position(np.tile(hand[INDEX_TIP], (21, 1)), height / width) for hand in hands
    ]
    travel = [max(abs(point - path[0]) for point in path) for path in (ours, fingertip)]
    assert travel[0] < travel[1] / 3


def test_the_mirror_swaps_left_and_right():
    (mark,) = ink([seen(0, hand_at(100 + 50j, pinching=True))], mirrored=True)
    assert (round(mark.x), round(mark.y)) == (700, 50)


def test_undo_takes_back_one_whole_stroke_and_the_recording_keeps_it():
    tools = ArtistTools(Canvas(0, recorded=True))
    for colour in (2, 3):
        tools.use(PickBrush(colour=colour), 0)
        for pointer in (Pointer(0.1, 0.1, True), Pointer(0.2, 0.2, True), Pointer(0.2, 0.2, False)):
            tools.use(pointer, 0)
    tools.use(Undo(), 0)
    showing = [(mark.op, mark.colour) for mark in decode_marks(tools.canvas.snapshot()[1:])]
    assert showing == [(Op.CLEAR, PAPER), (Op.START, 2), (Op.LINE, 2)]
    assert 3 in {mark.colour for mark in decode_marks(tools.canvas.recording)}
