"""On the puppet hand, which is no part of the bundled weights' training."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from clients.simulated.hand import posed
from game_rules import bundled
from game_rules.errors import UserError
from game_rules.hands.reading import MOVE_FINGERS
from game_rules.throws.motion import MotionModel
from game_rules.throws.moves import MOVES
from game_rules.throws.predictor import Predictor, Pupil
from game_rules.throws.trace import Trace

PREDICTOR = Predictor.bundled()
POSES = {move: posed([move == "paper", *raised]) for move, raised in MOVE_FINGERS.items()}
NOTHING = Trace(np.zeros(0), np.zeros((0, 21, 3), np.float32), None, 1, 1)


def throw(move, opens_ms=-200, fps=30, tilt=0.0, seed=0):
    """A fist that becomes the move over 80 ms, filmed into the hold."""
    times_ms = np.arange(-fps, fps // 2) * 1000 / fps
    formed = np.clip((times_ms - opens_ms) / 80, 0, 1)[:, None, None]
    hands = POSES["rock"] + formed * (POSES[move] - POSES["rock"])
    cos, sin = np.cos(tilt), np.sin(tilt)
    hands = hands @ np.array([[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]]) + (0.5, 0.6, 0)
    hands += np.random.default_rng(seed).normal(0, 0.001, hands.shape)
    return Trace(times_ms, hands.astype(np.float32), None, 1, 1)


def taught(moves, make, lead_ms=120):
    examples = PREDICTOR.study([make(move, seed=n + 1) for n, move in enumerate(moves)])
    return PREDICTOR.prepare_each([list(zip(examples, moves, strict=True))], lead_ms)[0]


def guess(trace, pupil=None, lead_ms=120):
    return PREDICTOR.predict([trace and trace.until(-lead_ms)], [pupil or Pupil()], lead_ms)[0]


def shuffled(count):
    return [MOVES[n % 3] for n in np.random.default_rng(1).permutation(count)]


def late(move, **options):
    return throw(move, opens_ms=-40, **options)


def telling(move, **options):
    """Shows nothing with the fingers, but leans the fist another way for each move."""
    return late(move, tilt=0.2 * MOVES.index(move), **options)


@pytest.mark.parametrize("fps", [3, 10, 30, 60])
@pytest.mark.parametrize("move", ["paper", "scissors"])
def test_an_opened_hand_is_named_at_any_frame_rate(move, fps):
    assert guess(throw(move, opens_ms=-450, fps=fps))[:2] == (move, "motion")


@pytest.mark.parametrize("move", MOVES)
def test_one_frame_is_enough_even_among_junk(move):
    image = np.random.default_rng(0).random((8, 21, 3), np.float32)
    image[1], image[5], image[6] = POSES[move], 0, np.nan
    assert guess(Trace(np.arange(-8.0, 0) * 33 - 120, image, None, 1, 1)).move == move


def test_a_fist_says_more_the_later_it_is_seen_and_only_then_counts_as_motion():
    guesses = [guess(throw("rock"), lead_ms=lead_ms) for lead_ms in (600, 120, 0)]
    assert [each.by for each in guesses] == ["habit", "habit", "motion"]
    assert guesses[0].confidence < 0.5 < guesses[1].confidence < 0.9 < guesses[2].confidence
    assert guesses[1].move == guesses[2].move == "rock"


def test_frames_after_the_cutoff_are_not_looked_at():
    uncut = PREDICTOR.predict([late(move) for move in MOVES], [Pupil()] * 3, 120)
    assert uncut == [guess(late("rock"))] * 3


@pytest.mark.parametrize("trace", [None, NOTHING, throw("paper", opens_ms=-900).until(-500)])
def test_without_a_recent_hand_there_is_only_habit(trace):
    assert guess(trace, PREDICTOR.prepare_each([[]], 120)[0]) is None
    habitual = PREDICTOR.prepare_each([[(None, "scissors")] * 3], 120)[0]
    assert guess(trace, habitual)[:2] == ("scissors", "habit")


def test_habit_decides_a_held_fist_but_not_an_open_hand():
    pupil = taught(["paper"] * 8, late)
    assert guess(late("paper"), pupil)[:2] == ("paper", "habit")
    assert guess(throw("scissors", opens_ms=-300), pupil)[:2] == ("scissors", "motion")


@pytest.mark.parametrize("lead_ms", [60, 120, 600])
def test_a_pupil_who_always_opens_late_is_hardly_ever_read_by_motion(lead_ms):
    pupil = taught(shuffled(30), late, lead_ms)
    guesses = [guess(late("rock", seed=100 + n), pupil, lead_ms) for n in range(20)]
    assert sum(each.by == "motion" for each in guesses) <= 1


@pytest.mark.parametrize("delay_ms", [0, 40, 100])
@pytest.mark.parametrize(("throws", "learned"), [(9, ("rock", "scissors")), (18, MOVES)])
def test_a_tell_is_learned_whatever_the_network_delay(throws, learned, delay_ms):
    """Paper's lean lies between the other two, and so takes longer to learn."""
    pupil = taught(shuffled(throws), telling)
    for move in learned:
        assert guess(telling(move).until(-120 - delay_ms), pupil).move == move
    assert guess(telling("scissors")).move == "rock"


def test_many_throws_overrule_the_motion_model():
    def contrary(move, **options):
        return throw(MOVES[MOVES.index(move) - 1], opens_ms=-300, **options)

    pupil = taught(shuffled(30), contrary)
    assert [guess(contrary(move), pupil)[:2] for move in MOVES] == [(m, "motion") for m in MOVES]


def test_each_person_is_read_by_their_own_throws_and_a_stranger_by_neither():
    moves, leans = shuffled(30), {"Ana": 0.2, "Bo": -0.2}

    def leaning(move, who, seed=0):
        return late(move, tilt=leans[who] * (MOVES.index(move) - 1), seed=seed)

    past = [
        (PREDICTOR.study([leaning(move, who, n + 1)])[0], move, who)
        for who in leans
        for n, move in enumerate(moves)
    ]
    *known, stranger = PREDICTOR.prepare_together(past, [*leans, "Cy"], 120)
    for who, pupil in zip(leans, known, strict=True):
        assert [guess(leaning(move, who), pupil).move for move in MOVES] == list(MOVES)
    assert guess(leaning("rock", "Ana"), stranger).confidence < 0.6


def test_a_class_is_guessed_as_each_pupil_would_be_alone():
    traces = [throw("paper"), None, NOTHING, telling("scissors"), throw("scissors", fps=10)]
    pupils = [Pupil(), Pupil(), taught(["rock"], late), taught(shuffled(9), telling), Pupil()]
    together = PREDICTOR.predict([each and each.until(-120) for each in traces], pupils, 120)
    alone = list(map(guess, traces, pupils, strict=True))
    assert [each and each[:2] for each in together] == [each and each[:2] for each in alone]
    assert PREDICTOR.predict([], [], 120) == PREDICTOR.study([]) == []


def test_an_example_is_small_and_needs_a_hand():
    flat = replace(throw("rock"), image=np.zeros_like(throw("rock").image))
    example, *unusable = PREDICTOR.study([throw("paper"), NOTHING, flat])
    assert example.nbytes < 1100
    assert unusable == [None, None]


@pytest.mark.filterwarnings("error")
@given(
    junk=arrays(np.float32, (6, 21, 3), elements=st.floats(width=32)),
    spoiled=arrays(np.bool_, (6, 21, 1)),
    times_ms=st.lists(st.floats(-700, 50), min_size=6, max_size=6).map(sorted),
    height=st.floats(1, 65535),
    lead_ms=st.floats(0, 600),
)
def test_junk_never_raises_or_gives_nan(junk, spoiled, times_ms, height, lead_ms):
    trace = Trace(np.array(times_ms), np.where(spoiled, junk, POSES["paper"]), None, 480, height)
    examples = PREDICTOR.study([trace, trace, throw("scissors")])
    pupil = PREDICTOR.prepare_each([list(zip(examples, MOVES, strict=True))], lead_ms)[0]
    assert 0.33 < guess(trace, pupil, lead_ms).confidence <= 1


def test_a_class_prepared_together_is_guessed_as_each_would_be_alone():
    orders = [shuffled(9), shuffled(9)[::-1], shuffled(4), []]
    pasts = [
        list(
            zip(
                PREDICTOR.study([telling(m, seed=n) for n, m in enumerate(moves)]),
                moves,
                strict=True,
            )
        )
        for moves in orders
    ]
    traces = [telling(move).until(-120) for move in (*MOVES, "paper")]
    together = PREDICTOR.predict(traces, PREDICTOR.prepare_each(pasts, 120), 120)
    alone = PREDICTOR.predict(traces, [PREDICTOR.prepare_each([p], 120)[0] for p in pasts], 120)
    assert together == [(move, by, pytest.approx(sure, abs=1e-3)) for move, by, sure in alone]


def test_weights_are_small_and_survive_saving():
    assert len(bundled.read("throws.npz")) < 300_000
    assert MotionModel.from_bytes(PREDICTOR.model.to_bytes()).version == PREDICTOR.version


@pytest.mark.parametrize("data", [b"", b"words", bundled.read("hands.npz")], ids=len)
def test_other_files_are_not_weights(data):
    with pytest.raises(UserError, match="not a throw predictor"):
        MotionModel.from_bytes(data)
