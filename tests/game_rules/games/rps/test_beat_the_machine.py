import math
from base64 import b64decode

import numpy as np
import pytest

from clients.simulated.hand import posed
from game_rules.games.all_games import RULES
from game_rules.games.rps.actions import AllSent, Correct, Throw
from game_rules.games.rps.report import throw_reports
from game_rules.games.rps.schedule import CONFIRM_MS
from game_rules.games.rps.settings import MachineSettings
from game_rules.games.rps.what_beats_what import result_of
from game_rules.lesson import events
from game_rules.lesson.lesson import Lesson
from game_rules.protocol.commands import Void
from game_rules.protocol.frames import decode_frames
from game_rules.room.live_round import SECOND_THOUGHTS_MS
from game_rules.room.replay import Replay
from game_rules.round import SCREEN, TEACHER
from game_rules.throws.classic import FEATURE_NAMES
from tests.support.rooms import LIBRARY, Class, refused
from tests.support.throws import ThrowingClass

POINTING = [posed([False, True, False, False, False]) + np.float32([0.5, 0.6, 0])]
MIND_READER = MachineSettings(lead_ms=40)


def test_what_beats_what():
    assert [result_of("paper", other) for other in ("rock", "paper", "scissors", None)] == [
        "win",
        "draw",
        "loss",
        "win",
    ]


def test_a_hand_that_opens_early_is_beaten_from_the_first_round():
    group = ThrowingClass(2, MIND_READER)
    group.throw("paper", "scissors", opening_ms=500)
    assert group.outcomes == {1: ("loss", 0), 2: ("loss", 0)}
    assert group.facts()["predicted_by"] == "motion"
    assert set(FEATURE_NAMES) < set(group.facts())
    insight = group.mine().result.insight
    assert len(insight.frozen_hand) == len(insight.final_hand) == 42
    assert 40 + 5 <= insight.frozen_ms <= 40 + 5 + 34  # The lead, the network and up to a frame.
    machine = group.view(SCREEN).stage.machine
    assert (machine.so_far.losses, machine.right, machine.predictions) == (2, 2, 2)


def test_touch_is_predicted_from_habit_alone_and_a_lock_is_secret_and_final():
    group = ThrowingClass(1, MachineSettings(), cameras=[])
    group.tap("scissors")
    assert (group.facts()["predicted"], group.facts()["no_prediction"]) == (None, "no_history")
    for _ in range(4):
        group.next_throw()
        group.tap("scissors")
    group.next_throw()
    group.act(1, Throw(move="paper"))
    group.act(1, Throw(move="rock"))
    assert "paper" not in group.view(SCREEN).model_dump_json()
    group.stream([])
    facts = group.facts()
    assert (facts["predicted"], facts["predicted_by"], facts["input"]) == (
        "scissors",
        "habit",
        "touch",
    )
    assert group.outcomes == {1: ("win", 100)}


def test_a_tap_counts_up_to_the_end_of_hold_and_silence_is_no_throw():
    group = ThrowingClass(2, MachineSettings(), cameras=[])
    group.until(group.schedule.end_ms - 1)
    group.tap("rock")
    assert (group.facts(1)["move"], group.outcomes[2]) == ("rock", ("no_throw", 0))
    with refused("too_late"):
        group.act(2, Throw(move="rock"))


def test_showing_one_move_and_tapping_another_is_refused():
    group = ThrowingClass(1, MIND_READER)
    for at_ms, seat, frame in group.frames(1, "paper")[:42]:
        group.until(at_ms)
        group.show(seat, frame)
    with refused("hand_is_watched"):
        group.act(1, Throw(move="rock"))


@pytest.mark.parametrize(
    ("hold", "trouble"), [(POINTING, "unsure"), ([], "hand_not_seen"), (None, "connection")]
)
def test_an_unread_hand_has_three_seconds_to_confirm(hold, trouble):
    group = ThrowingClass(3, MachineSettings())

    def hand(at_ms, usual):
        return hold if at_ms >= 0 else usual

    unread = [frame for seat in (1, 2) for frame in group.frames(seat, "paper", hand=hand)]
    group.stream(unread + group.frames(3, "rock"))
    assert [group.mine(seat).can_throw for seat in (1, 2, 3)] == [True, True, False]
    group.wait(CONFIRM_MS - 1)
    group.act(1, Throw(move="paper"))
    assert group.mine(3).result is None
    group.wait(1)
    assert (group.facts()["move"], group.facts()["confirmed"]) == ("paper", True)
    assert (group.outcomes[2], group.mine(2).result.trouble) == (("no_throw", 0), trouble)
    assert group.replays() == [Replay.SAME]


def test_a_correction_changes_the_label_and_by_itself_no_points():
    group = ThrowingClass(1, MIND_READER)
    group.throw("paper", opening_ms=500)
    group.act(1, Correct(move="rock"))
    assert (group.facts()["move"], group.facts()["scored_move"]) == ("rock", "paper")
    assert group.view(1).me.score.points == 0
    with refused("too_late"):
        group.act(1, Correct(move="scissors"))


def test_habits_outlive_a_restart_and_a_void_round_teaches_nothing():
    group = ThrowingClass(1, MachineSettings(), cameras=[])
    group.tap("paper")
    for voided, predicted in ((False, "paper"), (True, None)):
        if voided:
            group.teacher(Void(round=1, note="a slip"))
        again = Class(history=group.log)
        again.connect(1)
        again.control("resume")
        again.act(1, AllSent())
        assert again.logged(events.Played)[-1].move["seals"]["1"]["predicted"] == predicted


def trained(settings, pupils=1):
    group = ThrowingClass(pupils, settings)
    asked = []
    while move := group.mine().asked:
        asked.append(move)
        group.throw(move, opening_ms=900)
        group.next_throw()
    return group, asked


def test_classic_trains_on_three_of_each_move_for_no_points_and_then_predicts():
    group, asked = trained(MachineSettings(predictor="classic", rounds=2))
    assert sorted(asked) == ["paper"] * 3 + ["rock"] * 3 + ["scissors"] * 3
    assert (group.view(1).me.score.points, group.view(1).scene.round.of) == (0, 11)
    assert group.view(1).camera.world
    for move in ("scissors", "paper"):
        group.throw(move, opening_ms=900)
        assert (group.facts()["predicted"], group.facts()["predictor"]) == (move, "classic")
        group.next_throw()
    assert group.flow.phase == "podium"
    assert set(group.replays()) == {Replay.SAME}

    def rounds_with(**changes):
        group.flow.configure(MachineSettings(predictor="classic", rounds=2, **changes))
        return group.view(TEACHER).next_game.rounds

    assert (rounds_with(), rounds_with(lead_ms=200), rounds_with(move_ms=900)) == (2, 11, 11)
    for lead_ms, predictor in ((300, "classic"), (200, "classic-artificial")):
        group.begin(MachineSettings(predictor="classic", training="artificial", lead_ms=lead_ms))
        group.throw("rock")
        assert group.facts()["predictor"] == predictor, "real training drops the preset"
        group.control("end_game")
    assert rounds_with() == 11, "going back to the old timing does not bring the model back"


def test_a_change_of_landmark_source_discards_the_classic_model():
    group, _ = trained(MachineSettings(predictor="classic"))
    with_world = []
    for at_ms, seat, data in group.frames(1, "paper"):
        (frame,) = decode_frames(data, math.inf)
        with_world.append((at_ms, seat, frame._replace(world_landmarks=frame.landmarks).encode()))
    for source in ("world", "image"):
        group.stream(with_world) if source == "world" else group.throw("paper")
        assert (group.facts()["landmarks"], group.facts()["no_prediction"]) == (source, "untrained")
        group.next_throw()


def test_a_void_training_throw_uses_up_no_real_one():
    group = ThrowingClass(1, MachineSettings(predictor="classic", rounds=1))
    group.teacher(Void(round=1, note="a slip"))
    group.wait(SECOND_THOUGHTS_MS)
    group.next_throw()
    assert group.view(1).scene.round.of == 11


def test_each_of_a_pair_has_their_own_habits():
    group = ThrowingClass(1, MachineSettings(), cameras=[])
    seat = group.join("Ana", "Ben")
    group.control("skip")
    predicted = []
    for move in ("paper", "scissors") * 2:
        group.next_throw()
        group.tap(None, move)
        predicted.append(group.facts(seat)["predicted"])
    assert predicted == [None, None, "paper", "scissors"]


def test_voiding_one_team_and_skipping_the_wait_both_leave_the_other_moves_standing():
    group = ThrowingClass(2, MachineSettings())
    group.teacher(Void(round=1, team=1, note="noise"))
    group.throw("rock")
    assert group.mine(2).can_throw
    group.control("skip")
    assert (group.facts()["move"], bool(group.mine().result.opening)) == ("rock", True)


def test_classic_can_be_trained_on_one_pupil_and_tested_on_another():
    group, _ = trained(MachineSettings(predictor="classic", training=1), pupils=2)
    assert group.outcomes[2] == ("watched", 0)
    group.throw("rock", "scissors", opening_ms=900)
    assert group.facts(2)["predicted"] == "scissors"


def test_with_no_prediction_it_reports_the_fingers_that_moved():
    group = ThrowingClass(1, MachineSettings(predictor="classic", training="artificial"))
    group.throw(
        "rock", hand=lambda at, usual: POINTING if at < -1200 else [] if -900 < at < 0 else usual
    )
    facts = group.facts()
    assert (facts["predicted"], facts["moved_fingers"]) == (None, "index")
    assert facts["predictor"] == "classic-artificial"


def test_the_report_keeps_motion_habit_and_touch_apart_and_recomputes_each_lead():
    group = ThrowingClass(3, MachineSettings(lead_ms=40), cameras=[1, 2])
    for early, hidden in (("scissors", "paper"), ("paper", "scissors")):
        group.act(3, Throw(move="rock"))
        fist = group.frames(2, hidden, opening_ms=1)
        group.stream(group.frames(1, early, opening_ms=400) + fist)
        group.next_throw()
    lesson = Lesson(RULES)
    for event in group.log:
        lesson.apply(event)
    recordings = {
        (each.round, each.seat): b64decode(each.base64) for each in group.logged(events.Recorded)
    }
    names = {seat.id: seat.names for seat in lesson.roster.seated}
    found = throw_reports(lesson.results.rounds.values(), names, recordings, LIBRARY.predictor)

    (report,) = found.reports
    whole = {each.group: each for each in report.whole_class}
    assert (whole["touch"].coverage, whole["touch"].accuracy) == ((1, 2), (1, 1))
    assert whole["motion"].accuracy.part == 2
    assert whole["camera"].accuracy == (2, 4), "a fist held to the cutoff shows nothing"
    assert [each.name for each in report.pupils] == ["Pupil 1", "Pupil 2", "Pupil 3"]
    by_lead = {each.lead_ms: each for each in found.by_lead}
    assert by_lead[40].accuracy == whole["camera"].accuracy
    assert by_lead[400].accuracy.part < by_lead[40].accuracy.part


@pytest.mark.parametrize("way_out", ["skip", "misses"])
def test_training_does_not_hold_up_the_class(way_out):
    group = ThrowingClass(1, MachineSettings(predictor="classic"))
    for _ in range(1 if way_out == "skip" else 3):
        assert group.mine().asked
        group.control("skip") if way_out == "skip" else group.stream([])
        group.next_throw()
    assert not group.mine().asked


@pytest.mark.parametrize(("after_first_beat_ms", "round_then"), [(-100, 1), (100, 2), (1_900, 2)])
def test_a_throw_that_is_paused_midway_is_played_again(after_first_beat_ms, round_then):
    group = ThrowingClass(1, MachineSettings(rounds=1))
    group.until(group.schedule.start_ms + after_first_beat_ms)
    group.control("resume")
    group.control("pause")
    group.wait(10_000)
    group.control("resume")
    shown = group.view(SCREEN).scene
    assert (shown.round.id, shown.round.number, shown.pause) == (round_then, 1, None)
    group.throw("paper")
    assert group.facts()["move"] == "paper"
