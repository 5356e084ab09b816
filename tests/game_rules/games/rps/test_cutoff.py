"""The machine does not peek, and gives nothing away."""

from dataclasses import replace
from hashlib import sha256
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from clients.games.rps.simulated_pupil import Swing
from clients.simulated.hand import camera_frame
from game_rules.games.rps.schedule import CONFIRM_MS, Schedule
from game_rules.games.rps.settings import MachineSettings
from game_rules.games.rps.umpire import LATE_MS
from game_rules.games.rps.what_beats_what import BEATEN_BY, POINTS, result_of
from game_rules.lesson import events
from game_rules.room.replay import Replay, replay
from game_rules.round import SCREEN, TEACHER
from game_rules.throws.moves import MOVES, Prediction
from game_rules.throws.predictor import Predictor
from tests.support.rooms import LIBRARY
from tests.support.throws import ThrowingClass

moves = st.sampled_from(MOVES)
machines = st.builds(
    MachineSettings,
    predictor=st.sampled_from(["ours", "classic"]),
    training=st.just("artificial"),
    lead_ms=st.sampled_from([0, 40, 120, 300]),
)
CLASSIC = MachineSettings(predictor="classic", training="artificial")


def freeze_of(group):
    return next(e for e in group.logged(events.Played) if e.move["type"] == "freeze")


def test_the_classic_schedule():
    schedule = Schedule.starting(0, move_ms=700, lead_ms=CLASSIC.lead)
    assert (schedule.cutoff_ms, schedule.reveal_ms, schedule.end_ms) == (1000, 1300, 2000)
    assert MachineSettings().lead == 120


@pytest.mark.parametrize(
    ("frozen_ms", "lead_ms", "predicted"),
    [(1000, 300, "paper"), (1008, 292, "paper"), (1299, 1, "paper"), (1300, 0, None)],
)
def test_the_achieved_lead_is_logged_and_a_late_freeze_predicts_nothing(
    frozen_ms, lead_ms, predicted
):
    group = ThrowingClass(1, CLASSIC)
    zero_ms = group.schedule.start_ms
    stall = range(zero_ms + 1000, zero_ms + frozen_ms)
    group.stream(group.frames(1, "paper", opening_ms=310, hand=opened_early(group)), stalled=stall)
    facts = group.facts()
    assert (facts["requested_lead_ms"], facts["lead_ms"]) == (300, lead_ms)
    assert facts["predicted"] == predicted
    assert facts["no_prediction"] == (None if predicted else "server")


@pytest.mark.parametrize("lead_ms", [0, 10, 30])
def test_a_lead_too_short_for_a_late_timer_is_raised(lead_ms):
    group = ThrowingClass(1, MachineSettings(lead_ms=lead_ms))
    cutoff_ms = group.schedule.cutoff_ms
    stall = range(cutoff_ms, cutoff_ms + LATE_MS)
    group.stream(group.frames(1, "paper", opening_ms=500), stalled=stall)
    assert (group.facts()["requested_lead_ms"], group.facts()["predicted"]) == (40, "paper")


def opened_early(group):
    swing, reveal_ms = Swing(group.schedule, "paper", 200), group.schedule.reveal_ms
    return lambda at_ms, _: [swing.hand(reveal_ms + at_ms + 350)]


@settings(max_examples=25)
@given(
    machines,
    moves,
    st.integers(0, 150),
    st.lists(
        st.tuples(st.integers(0, 200), st.integers(-600, 900), moves), min_size=1, max_size=12
    ),
)
def test_no_frame_that_arrives_after_the_cutoff_changes_the_prediction(
    machine, move, stall_ms, forged
):
    def sealed(tampering):
        group = ThrowingClass(1, machine)
        cutoff_ms, frames = group.schedule.cutoff_ms, group.frames(1, move)
        if tampering:
            frames = [frame for frame in frames if frame[0] <= cutoff_ms]
            for late_ms, claimed_ms, shown in forged:
                hand = Swing(group.schedule, shown, 1).hand(group.schedule.end_ms)
                frame = camera_frame([hand], group.origin_ms + cutoff_ms + claimed_ms)
                frames.append((cutoff_ms + late_ms + 1, 1, frame))
        group.stream(frames, stalled=range(cutoff_ms, cutoff_ms + stall_ms))
        group.wait(CONFIRM_MS)
        features = [value for name, value in group.facts().items() if name.endswith("_rate")]
        return freeze_of(group).move, features

    assert sealed(tampering=True) == sealed(tampering=False)


class Convinced(Predictor):
    """Always predicts one move."""

    def __init__(self, move):
        self.__dict__ |= vars(LIBRARY.predictor) | {"move": move}

    def predict(self, traces, pupils, lead_ms):
        return [Prediction(self.move, "motion", 0.5 + MOVES.index(self.move) / 10) for _ in traces]


@settings(max_examples=8)
@given(st.permutations(MOVES), moves, st.booleans(), st.integers(0, 1500))
def test_no_byte_sent_before_a_move_is_final_tells_the_machines(order, move, unsure, dropped_ms):
    """Two rooms differ only in the machine's move. All they send is the same, but for the hash."""

    def sent_in(predicted):
        library = replace(LIBRARY, predictor=Convinced(predicted))
        group, sent = ThrowingClass(2, MachineSettings(), library=library), set()

        def listen():
            if group.flow.running:
                sent.update(group.view(who).model_dump_json() for who in (1, 2, SCREEN, TEACHER))

        def hand(at_ms, usual):
            return [] if unsure and at_ms > 0 else usual

        group.until(dropped_ms)
        group.drop(2)
        group.connect(2)
        group.stream(group.frames(1, move, hand=hand)[::4], after_each=listen)
        commitment = group.commitment()
        group.wait(CONFIRM_MS)
        opening = group.mine().result.opening
        assert opening.move == BEATEN_BY[predicted]
        assert commitment.model_dump() == {
            "type": "commitment",
            "round": 1,
            "sha256": sha256(f"1:{opening.move}:{opening.nonce}".encode()).hexdigest(),
        }
        assert not any(opening.nonce in view for view in sent)
        return sent

    assert sent_in(order[0]) == sent_in(order[1])


@settings(max_examples=30)
@example(CLASSIC, 0, 0, 0, 700)  # A stall that ends just as HOLD does.
@given(machines, st.integers(), st.floats(0, 0.4), st.integers(-400, 600), st.integers(0, 1900))
def test_on_a_bad_network_and_a_stalled_server_every_round_ends_rightly(
    machine, seed, loss, stall_from_ms, stall_ms
):
    group, chance = ThrowingClass(3, machine), Random(seed)
    frames = [
        (at_ms + chance.randrange(150), seat, frame)
        for seat, move in enumerate(MOVES, start=1)
        for at_ms, _, frame in group.frames(seat, move)
        if chance.random() >= loss
    ]
    stall_from_ms += group.schedule.reveal_ms
    group.stream(frames, stalled=range(stall_from_ms, stall_from_ms + stall_ms))
    group.until(max(group.schedule.end_ms, stall_from_ms + stall_ms) + 200)
    for outcome, move in zip(group.result.outcomes, MOVES, strict=True):
        facts = outcome.facts
        assert facts["move"] == move
        assert outcome.points == POINTS.get(result_of(move, facts["against"]), 0)
        assert bool(facts["predicted"]) != bool(facts["no_prediction"])
        if facts["predicted"]:
            assert facts["lead_ms"] > 0
            assert facts["against"] == BEATEN_BY[facts["predicted"]]
    assert group.replays() == [Replay.SAME]


@pytest.mark.parametrize(
    ("cause", "how", "stall_ms"),
    [
        ("hand_not_seen", {"hand": lambda at_ms, usual: usual if at_ms > -100 else []}, 0),
        ("slow_camera", {"hand": lambda at_ms, usual: usual if at_ms % 264 < 33 else None}, 0),
        ("connection", {"delay_ms": 250}, 0),
        ("server", {}, 400),
    ],
)
def test_the_pupil_is_told_the_true_cause(cause, how, stall_ms):
    group = ThrowingClass(1, CLASSIC)
    ends_ms = group.schedule.cutoff_ms + 100
    group.stream(group.frames(1, "paper", **how), stalled=range(ends_ms - stall_ms, ends_ms))
    assert group.mine().result.insight.no_prediction == cause


def test_verify_would_catch_a_prediction_made_after_the_reveal():
    group = ThrowingClass(1, CLASSIC)
    group.throw("rock")
    (started,), played = group.logged(events.RoundStarted), group.logged(events.Played)
    played[0] = played[0].model_copy(
        update={"at_ms": group.schedule.reveal_ms, "facts": {"lead_ms": 0}}
    )
    assert replay(started, played, group.result) is Replay.DIFFERENT
