import pytest

from game_rules.lesson.scoreboard import places
from game_rules.protocol.commands import Adjust, Excuse, Leave, MoveToTeam, Remove, Void
from game_rules.round import SCREEN
from tests.support.rooms import Class


def team_points(group):
    return [team.score.points for team in group.view(SCREEN).scene.teams]


def racing(pupils):
    group = Class(pupils, teams=2)
    group.start(mode="race", speed_points=False)
    return group


def test_equal_totals_share_a_place():
    assert places({"a": 5, "b": 9, "c": 5, "d": 0}) == {"a": 2, "b": 1, "c": 2, "d": 4}


def test_a_bigger_team_has_no_edge():
    group = racing(5)
    for seat in group.guessers:
        group.guess(seat)
    assert team_points(group) == [100, 100]


@pytest.mark.parametrize(
    ("absence", "red_points"),
    [
        (lambda group, seat: group.drop(seat), 50),
        (lambda group, seat: group.send(seat, Leave()), 50),
        (lambda group, seat: group.teacher(MoveToTeam(seat=seat, team=1)), 50),
        (lambda group, seat: group.teacher(Excuse(seat=seat, excused=True)), 100),
        (lambda group, seat: group.teacher(Remove(seats=[seat])), 100),
    ],
    ids=["drops", "leaves", "is moved", "is excused", "is removed"],
)
def test_only_the_teacher_takes_someone_out_of_the_mean(absence, red_points):
    group = racing(6)
    absent, present = group.with_part("guesser", 0)
    absence(group, absent)
    group.guess(present)
    group.control("skip")
    assert team_points(group) == [red_points, 0]


def test_a_void_takes_a_round_back_once_and_an_adjustment_can_go_below_zero():
    group = racing(4)
    for seat in group.guessers:
        group.guess(seat)
    group.next_turn()
    for team in (0, None, None):
        group.teacher(Void(round=1, team=team, note="Fire drill"))
    group.teacher(Adjust(team=1, points=-5, note="Shouting"))
    group.teacher(Adjust(seat=1, points=20, note="Kindness"))
    assert team_points(group) == [10, -5]
    assert [seat.score.points for seat in group.view(SCREEN).seats] == [20, 0, 0, 0]
