import pytest

from game_rules.games.air_art.settings import AirArtSettings
from game_rules.protocol.commands import Camera, Configure
from game_rules.round import SCREEN, TEACHER
from tests.support.rooms import Class, refused


def each_turn(group, look):
    seen = []
    while group.flow.phase == "round":
        seen.append(look())
        group.next_turn()
    return seen


@pytest.mark.parametrize(("pupils", "mode"), [(12, "together"), (13, "race")])
def test_race_is_the_default_above_twelve(pupils, mode):
    assert Class(pupils).view(TEACHER).next_game.resolved.mode == mode


def test_everyone_draws_before_anyone_draws_twice():
    group = Class(5)
    group.start(rounds=10)
    artists = each_turn(group, lambda: group.artist)
    assert sorted(artists[:5]) == sorted(artists[5:]) == [1, 2, 3, 4, 5]


def test_a_pair_takes_it_in_turns_and_both_draw():
    group = Class(1)
    group.join("Ana", "Ben")
    group.start(rounds=3)
    artists = each_turn(group, lambda: group.view(SCREEN).stage.guessing.boards[0].artist)
    assert sorted(artists) == ["Ana", "Ben", "Pupil 1"]


def test_in_turns_each_team_gets_equally_many_and_only_its_own_members_guess():
    group = Class(9, teams=3)
    group.start(mode="turns", rounds=4)
    playing = each_turn(group, lambda: {group.room.player(seat).team for seat in group.guessers})
    assert playing == [{0}, {1}, {2}] * 2
    assert list(group.result.team_points) == [2]


def test_the_teacher_sees_the_real_length_in_minutes():
    group = Class(9, teams=3)
    group.teacher(Configure(settings=AirArtSettings(mode="turns", rounds=4)))
    forecast = group.view(TEACHER).next_game
    assert (forecast.rounds, forecast.minutes) == (6, 8)


def test_an_artist_is_chosen_from_those_who_can_draw():
    group = Class(4)
    group.send(2, Camera(on=True))
    group.send(3, Camera(on=True))
    group.drop(2)
    group.start(camera_only=True, rounds=3)
    assert each_turn(group, lambda: group.artist) == [3, 3, 3]


def test_surprise_picks_a_variation_for_each_turn():
    group = Class(2)
    group.start(variation="surprise", rounds=12)
    assert set(each_turn(group, lambda: group.view(1).stage.twist)) == {"mirror", "vanishing"}


@pytest.mark.parametrize(
    ("pupils", "settings", "code"),
    [
        (1, {}, "too_few_players"),
        (7, {"mode": "race"}, "team_too_small"),
        (2, {"bank": "missing"}, "no_such_bank"),
    ],
)
def test_a_game_that_cannot_work_says_why_before_and_at_the_start(pupils, settings, code):
    group = Class(pupils)
    with refused(code):
        group.start(**settings)
    assert group.view(TEACHER).next_game.obstacle.code == code
