"""What holding frames back costs a game: each is played with every frame, and through a sieve."""

import numpy as np
import pytest

from clients.sieve import Sieve
from clients.simulated.doodles import DOODLES, filmed, hand_at, movements
from game_rules.air_art.brush import ONE_HAND
from game_rules.air_art.easel import Easel
from game_rules.air_art.ink import BRUSH_WIDTHS, Board
from game_rules.air_art.visible_ink import visible_lines
from game_rules.game import CameraOrder
from game_rules.protocol.frames import decode_frames, read_frames
from game_rules.rps.schedule import Schedule
from game_rules.rps.streaming import against_machine
from tests.support.rooms import LIBRARY

FRAME_MS = 1000 / 30
THROW = Schedule.starting(1000, move_ms=700, lead_ms=120)


def messages(hands, order, frame_ms=FRAME_MS):
    sieve = Sieve()
    sifted = (sieve.sift(filmed(each, n * frame_ms), order, 0) for n, each in enumerate(hands))
    return [decode_frames(message, np.inf) for message in sifted if message]


def ink(hands, order):
    easel, frames = Easel(Board(0, recorded=False)), [frame for (frame,) in messages(hands, order)]
    for sighting in read_frames(frames, LIBRARY.recogniser):
        easel.follow_hand(sighting, 0, inking=True)
    return visible_lines(easel.board), len(frames)


@pytest.mark.parametrize("doodle", DOODLES)
def test_sifted_ink_stays_within_the_brush(doodle):
    hands = [[hand_at(to, pinching=pinching)] for to, pinching in movements(doodle)]
    (whole, all_frames), (sifted, frames) = ink(hands, CameraOrder()), ink(hands, ONE_HAND)
    assert frames < 0.8 * all_frames
    for points, line in zip(whole, sifted, strict=True):
        along = np.linspace(line[:-1], line[1:], 30).reshape(-1, 2)
        strayed = np.linalg.norm(points[:, None] - along, axis=2).min(axis=1)
        assert strayed.max() < BRUSH_WIDTHS[1]


@pytest.mark.parametrize("step", [20, 20j])
def test_a_quick_hand_sends_every_frame(step):
    hands = [[hand_at(100 + 100j + n * step, pinching=True)] for n in range(10)]
    assert len(messages(hands, ONE_HAND)) == 10


def test_a_pinch_and_a_lost_hand_are_sent_at_once():
    still = [[hand_at(400 + 300j, pinching=False)]] * 3
    sent = messages([*still, [hand_at(400 + 300j, pinching=True)], []], ONE_HAND)
    assert [round(frame.captured_ms / FRAME_MS) for (frame,) in sent] == [0, 2, 3, 4]


@pytest.mark.parametrize("classic", [False, True])
def test_no_frame_is_held_near_the_cutoff(classic):
    sent = messages([[]] * 90, against_machine(THROW, classic=classic))
    delays_ms = {f.captured_ms: each[-1].captured_ms - f.captured_ms for each in sent for f in each}
    near = [delay for at_ms, delay in delays_ms.items() if -125 < at_ms - THROW.cutoff_ms < 0]
    assert near == [0] * 4
    assert min(delays_ms) >= THROW.start_ms
    assert max(delay for at_ms, delay in delays_ms.items() if at_ms > THROW.reveal_ms) < 150
    assert len(sent) < len(delays_ms) / 2


def test_a_slow_camera_holds_nothing_back():
    sent = messages([[]] * 12, against_machine(THROW, classic=False), frame_ms=250)
    assert [len(each) for each in sent] == [1] * 8
