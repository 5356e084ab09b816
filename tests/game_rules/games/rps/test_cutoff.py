"""The machine does not peek, and gives nothing away."""

from dataclasses import replace
from hashlib import sha256
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from clients.games.rps.simulated_pupil import Swing
from clients.simulated.hand import camera_frame
from game_rules.games.rps.actions import AllSent, Throw
from game_rules.games.rps.schedule import CONFIRM_MS, WAIT_MS, Schedule
from game_rules.games.rps.settings import MachineSettings
from game_rules.games.rps.umpire import LATE_MS
from game_rules.games.rps.what_beats_what import BEATEN_BY, POINTS, result_of
from game_rules.lesson import events
from game_rules.room.replay import Replay, replay
from game_rules.round import SCREEN, TEACHER
from game_rules.throws.moves import MOVES, Prediction
from game_rules.throws.predictor import Predictor
from tests.support.rooms import LIBRARY, refused
from tests.support.throws import FRAME_MS, ThrowingClass

moves = st.sampled_from(MOVES)
machines = st.builds(
    MachineSettings,
    predictor=st.sampled_from(["ours", "classic"]),
    training=st.just("artificial"),
    lead_ms=st.sampled_from([0, 40, 120, 300]),
)
CLASSIC = MachineSettings(predictor="classic", training="artificial")
SHARP = MachineSettings(lead_ms=120)


def freezes_of(group):
    return [e for e in group.logged(events.Played) if e.move["type"] == "freeze"]


def test_the_classic_schedule():
    schedule = Schedule.starting(0, move_ms=700, lead_ms=CLASSIC.lead)
    assert (schedule.cutoff_ms, schedule.reveal_ms, schedule.end_ms) == (1000, 1300, 2000)
    assert MachineSettings().lead == 200


@pytest.mark.parametrize("says_so", [True, False], ids=["all_sent", "a later frame"])
@pytest.mark.parametrize("machine", [SHARP, CLASSIC], ids=["ours", "classic"])
def test_the_machine_sees_the_same_at_any_delay(machine, says_so):
    def seen_at(delay_ms):
        group = ThrowingClass(1, machine)
        cutoff_ms = group.schedule.cutoff_ms
        frames = group.frames(1, "scissors", delay_ms=delay_ms, opening_ms=450)
        group.stream(frames + [(cutoff_ms + delay_ms, 1, AllSent())] * says_so)
        facts, insight = group.facts(), group.mine().result.insight
        waited_ms = freezes_of(group)[0].move["seals"]["1"]["waited_ms"]
        assert delay_ms < waited_ms <= delay_ms + (1 if says_so else FRAME_MS)
        assert group.replays() == [Replay.SAME]
        return facts, insight

    assert seen_at(0) == seen_at(150) == seen_at(450)
    assert seen_at(0)[0]["predicted_by"] == "motion"


def test_seats_are_sealed_in_batches_and_a_silent_one_holds_up_no_other():
    group = ThrowingClass(5, SHARP, cameras=[])
    cutoff_ms = group.schedule.cutoff_ms
    group.stream([(cutoff_ms + ms, n, AllSent()) for n, ms in enumerate([5, 20, 39, 130], start=1)])
    assert [(e.at_ms - cutoff_ms, [*e.move["seals"]]) for e in freezes_of(group)] == [
        (40, ["1", "2", "3"]),
        (160, ["4"]),
        (WAIT_MS, ["5"]),
    ]


def test_the_last_seat_to_say_so_is_sealed_at_once_and_saying_it_twice_is_not_logged():
    group = ThrowingClass(2, SHARP, cameras=[])
    for seat in (1, 1, 2):
        assert not group.commitment(1)
        group.act(seat, AllSent())
    assert group.commitment(1)
    assert group.commitment(2)
    assert [e.move["type"] for e in group.logged(events.Played)] == [*["all_sent"] * 2, "freeze"]


def test_a_tap_that_is_held_from_before_the_cutoff_plays_and_its_hand_is_not_watched():
    group = ThrowingClass(1, SHARP)
    cutoff_ms = group.schedule.cutoff_ms
    held = [(cutoff_ms + 60, 1, AllSent(tapped=True)), (cutoff_ms + 300, 1, Throw(move="rock"))]
    group.stream(group.frames(1, "paper", delay_ms=100, opening_ms=600) + held)
    assert (group.facts()["move"], group.facts()["predicted"]) == ("rock", None)


@pytest.mark.parametrize("silent", [False, True], ids=["once sealed", "after the wait"])
def test_claiming_a_tap_afterwards_does_not_undo_a_hand_that_was_read(silent):
    group = ThrowingClass(1, SHARP)
    cutoff_ms = group.schedule.cutoff_ms
    bluff = group.frames(1, "paper", opening_ms=600)
    late_ms = cutoff_ms + WAIT_MS + 1
    shown = [each for each in bluff if each[0] < (cutoff_ms if silent else late_ms)]
    claim = [(late_ms, 1, AllSent(tapped=True)), (late_ms, 1, Throw(move="rock", made_ms=0))]
    with refused("hand_is_watched"):
        group.stream(shown + claim)


@pytest.mark.parametrize(("held_up_ms", "predicted"), [(0, "paper"), (299, "paper"), (300, None)])
def test_a_server_that_is_held_up_until_the_reveal_predicts_nothing(held_up_ms, predicted):
    group = ThrowingClass(2, CLASSIC, cameras=[1])
    cutoff_ms = group.schedule.cutoff_ms
    frames = [*group.frames(1, "paper", hand=opened_early(group)), (cutoff_ms, 1, AllSent())]
    group.stream(frames, stalled=range(cutoff_ms + 1, cutoff_ms + held_up_ms))
    facts = group.facts()
    assert (facts["requested_lead_ms"], facts["lead_ms"]) == (300, 300)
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
    st.none() | st.integers(0, WAIT_MS - 1),
    st.integers(0, 150),
    st.lists(
        st.tuples(st.integers(0, 200), st.integers(-600, 900), moves), min_size=1, max_size=12
    ),
)
def test_no_frame_from_after_the_cutoff_or_the_freeze_changes_the_prediction(
    machine, move, all_sent_ms, stall_ms, forged
):
    """`all_sent_ms` is when the device says so, after the cutoff. With none, it never does."""

    def sealed(tampering):
        group = ThrowingClass(1, machine)
        cutoff_ms = group.schedule.cutoff_ms
        frozen_ms = cutoff_ms + (WAIT_MS if all_sent_ms is None else all_sent_ms)
        sent = [each for each in group.frames(1, move, delay_ms=0) if each[0] < cutoff_ms]
        for late_ms, claimed_ms, shown in forged if tampering else ():
            hand = Swing(group.schedule, shown, 1).hand(group.schedule.end_ms)
            frame = camera_frame([hand], group.origin_ms + cutoff_ms + claimed_ms)
            # One that owns up to being from after the cutoff may come before the freeze.
            sent.append(((cutoff_ms if claimed_ms >= 0 else frozen_ms) + late_ms + 1, 1, frame))
        if all_sent_ms is not None:
            sent.append((frozen_ms, 1, AllSent()))
        group.stream(sent, stalled=range(cutoff_ms, min(cutoff_ms + stall_ms, frozen_ms)))
        group.wait(CONFIRM_MS if group.flow.running else 0)
        features = [value for name, value in group.facts().items() if name.endswith("_rate")]
        (freeze,) = freezes_of(group)
        return freeze.move["seals"]["1"] | {"waited_ms": None}, features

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
        ("connection", {"delay_ms": 750}, 0),
        ("server", {}, 900),
    ],
)
def test_the_pupil_is_told_the_true_cause(cause, how, stall_ms):
    group = ThrowingClass(1, CLASSIC)
    ends_ms = group.schedule.cutoff_ms + WAIT_MS + 100
    group.stream(group.frames(1, "paper", **how), stalled=range(ends_ms - stall_ms, ends_ms))
    assert group.mine().result.insight.no_prediction == cause


@pytest.mark.parametrize("forgery", ["sealed late", "looked after all was sent", "sealed twice"])
def test_verify_would_catch_a_machine_that_had_a_second_look(forgery):
    group = ThrowingClass(1, CLASSIC)
    schedule = group.schedule
    group.stream([*group.frames(1, "rock"), (schedule.cutoff_ms, 1, AllSent())])
    (started,), (said, freeze, close) = map(group.logged, (events.RoundStarted, events.Played))
    ended = group.result
    assert replay(started, [said, freeze, close], ended) is Replay.SAME
    if forgery == "sealed late":
        freezes = [freeze.model_copy(update={"at_ms": schedule.reveal_ms, "facts": {"lead_ms": 0}})]
    elif forgery == "sealed twice":
        freezes = [freeze, freeze]
    else:
        freeze.move["seals"]["1"]["waited_ms"] = 400
        freezes = [freeze]
    assert replay(started, [said, *freezes, close], ended) is Replay.DIFFERENT
