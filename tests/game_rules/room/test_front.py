from collections import Counter

import pytest

from clients.games.finger_maths.simulated_pupil import solve
from game_rules.games.finger_maths.actions import Answer
from game_rules.games.finger_maths.settings import READY_MS, FingerMathsSettings
from game_rules.protocol.commands import (
    Act,
    CallAnother,
    Configure,
    Excuse,
    MakeTeams,
    PutBack,
    Remove,
    StartAtFront,
)
from game_rules.room.replay import Replay
from game_rules.round import SCREEN, TEACHER
from tests.support.front import FrontClass
from tests.support.rooms import refused

SUMS = FingerMathsSettings(up_to=5, rounds=3)
NAMES = [f"{first} Surname" for first in ["Ada", "Ben", "Cy", "Dee", "Eli", "Fay"]]


def answer(group):
    return solve(group.view(SCREEN).stage.problem.terms)


def test_a_round_waits_for_a_hand_in_every_lane_and_scores_each_lane_for_its_team():
    group = FrontClass(SUMS, teams=2)
    assert [(lane.team, lane.name) for lane in group.lanes] == [(0, "Team Red"), (1, "Team Blue")]
    group.hold_up(3, None, ms=3_000)
    assert group.view(SCREEN).scene.pause == "calling_up"
    assert [(lane.ready, lane.fingers) for lane in group.lanes] == [(True, 3), (False, None)]
    group.hold_up(3, 2, ms=1_700)
    group.hold_up(None, None, ms=READY_MS + 500)
    group.hold_up(answer(group), None, ms=2_500)
    group.control("skip")
    assert group.result.team_points == {0: 100, 1: 0}
    assert group.replays() == [Replay.SAME]


def test_with_a_class_list_everyone_is_called_up_before_anyone_is_called_again():
    group = FrontClass(SUMS, names=NAMES, teams=2)
    called = []
    while group.room.lesson.in_game:
        called += [lane.name for lane in group.lanes]
        group.control("skip")
        group.control("skip")
    assert sorted(called) == [name.split()[0] for name in NAMES]


def test_more_teams_than_lanes_have_equally_many_turns():
    group, turns = FrontClass(SUMS, teams=8), Counter()
    while group.room.lesson.in_game:
        turns.update(lane.team for lane in group.lanes)
        group.control("skip")
        group.control("skip")
    assert turns == dict.fromkeys(range(8), 3)


@pytest.mark.parametrize(
    "command",
    [
        lambda seat: CallAnother(seat=seat),
        lambda seat: Excuse(seat=seat, excused=True),
        lambda seat: Remove(seats=[seat]),
    ],
    ids=["not here", "excused", "removed"],
)
def test_an_absent_pupil_is_replaced_and_the_round_is_not_lost(command):
    group = FrontClass(SUMS, names=NAMES, teams=2)
    away, here = group.lanes
    group.teacher(command(away.seat))
    assert [
        lane.seat == before.seat for lane, before in zip(group.lanes, (away, here), strict=True)
    ] == [False, True]
    assert group.view(SCREEN).scene.round.number == 1
    with refused("not_now"):
        group.teacher(CallAnother(seat=away.seat))


def test_with_no_camera_whole_teams_play_whoever_has_joined():
    group = FrontClass(names=NAMES, teams=2)
    group.join("Ada")
    group.teacher(Configure(settings=SUMS))
    group.teacher(StartAtFront(camera=False))
    assert (group.view(TEACHER).camera, group.view(TEACHER).scene.front.by_name) == (None, False)
    assert [lane.name for lane in group.lanes] == ["Team Red", "Team Blue"]


def test_the_teacher_can_answer_for_a_lane_and_nobody_else_can():
    group = FrontClass(SUMS, names=NAMES, teams=2)
    group.control("resume")
    group.wait(READY_MS)
    late = group.join("Late")
    with refused("not_allowed"):
        group.send(late, Act(round=1, action=Answer(number=1), seat=group.lanes[0].seat))
    group.act_for(1, Answer(number=answer(group)))
    group.control("skip")
    assert group.result.team_points == {0: 0, 1: 100}


@pytest.mark.parametrize("names", [(), NAMES])
def test_the_seats_go_with_the_podium_and_the_same_ones_come_back(names):
    group = FrontClass(SUMS, names=names)
    seats = [seat.seat for seat in group.view(SCREEN).seats]
    group.control("end_game")
    group.control("lobby")
    view = group.view(TEACHER)
    assert (view.seats, view.former, view.scene.front) == ([], [], None)
    assert len(group.room.free_names()) == len(names)
    group.teacher(StartAtFront(camera=True))
    assert [seat.seat for seat in group.view(SCREEN).seats] == seats


def test_a_game_at_the_front_goes_on_after_a_restart():
    group = FrontClass(SUMS, names=NAMES, teams=2)
    after = FrontClass(history=group.log)
    after.control("resume")
    assert (after.lanes, after.view(SCREEN).scene.pause) == (group.lanes, "calling_up")


def test_a_round_that_is_skipped_stops_calling_pupils_up():
    group = FrontClass(SUMS, teams=2)
    group.control("skip")
    scene = group.view(SCREEN).scene
    assert (scene.phase, scene.pause) == ("results", None)


def play_again(group, *in_the_lobby):
    group.control("end_game")
    group.control("lobby")
    for command in in_the_lobby:
        group.teacher(command)
    group.teacher(StartAtFront(camera=True))


@pytest.mark.parametrize("names", [(), NAMES])
def test_the_next_game_has_as_many_lanes_as_there_are_teams_by_then(names):
    group = FrontClass(SUMS, names=names, teams=2)
    for teams in (3, 1, 4):
        play_again(group, MakeTeams(teams=teams))
        assert [lane.team for lane in group.lanes] == [*range(teams)]


@pytest.mark.parametrize(
    "command",
    [MakeTeams(teams=3, shuffle=True), Remove(seats=[1]), Excuse(seat=1, excused=True)],
)
def test_a_teams_seat_stays_that_teams_and_is_back_for_the_next_game(command):
    group = FrontClass(SUMS, teams=3)
    lanes = group.lanes
    group.teacher(command)
    play_again(group)
    assert group.lanes == lanes


def test_a_pupil_who_was_not_there_at_the_front_can_join_by_device_and_play():
    group = FrontClass(SUMS, names=NAMES, teams=2)
    away = group.lanes[0]
    group.teacher(CallAnother(seat=away.seat))
    group.control("end_game")
    assert group.join(away.name) == away.seat
    group.control("lobby")
    assert not group.view(away.seat).excused


def test_putting_back_in_the_lobby_leaves_no_seat_with_nobody_in_it():
    group = FrontClass(SUMS, names=NAMES, teams=2)
    group.teacher(Remove(seats=[1]))
    group.control("end_game")
    group.control("lobby")
    group.teacher(PutBack(seat=1))
    assert group.view(TEACHER).seats == []
