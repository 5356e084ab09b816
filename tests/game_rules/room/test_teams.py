from hypothesis import given
from hypothesis import strategies as st

from game_rules.protocol.commands import MakeTeams, MoveToTeam
from game_rules.round import SCREEN
from tests.support.rooms import Class, refused


def sizes(group):
    return [team.people for team in group.view(SCREEN).scene.teams]


def test_thirty_pupils_are_spread_evenly():
    assert sizes(Class(30)) == [8, 8, 7, 7]


@given(st.lists(st.integers(0, 7), max_size=30), st.integers(1, 8), st.booleans())
def test_balancing_or_shuffling_leaves_teams_within_one_of_each_other(places, teams, shuffle):
    group = Class(len(places), teams=8)
    for seat, team in enumerate(places, start=1):
        group.teacher(MoveToTeam(seat=seat, team=team))
    group.teacher(MakeTeams(teams=teams, shuffle=shuffle))
    assert sum(sizes(group)) == len(places)
    assert max(sizes(group)) - min(sizes(group)) <= 1


def test_balancing_moves_no_more_pupils_than_it_must():
    group = Class(9, teams=3)
    group.teacher(MoveToTeam(seat=2, team=0))
    group.teacher(MakeTeams(teams=3))
    assert len(group.log[-1].moves) == 1


def test_the_number_of_teams_is_fixed_during_a_game():
    group = Class(4)
    group.start()
    with refused("not_now"):
        group.teacher(MakeTeams(teams=2))
