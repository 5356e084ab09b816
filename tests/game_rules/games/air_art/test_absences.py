"""Turns in which somebody is excused, struck out, or off to start a camera."""

import pytest

from game_rules.attendance import AWAY_WAIT_MS
from game_rules.games.air_art.actions import AwaitCamera
from game_rules.games.air_art.settings import CAMERA_WAIT_MS
from game_rules.protocol.commands import Excuse, StrikeOut, UndoCorrection, Void
from game_rules.room.replay import Replay
from game_rules.round import SCREEN, TEACHER
from tests.game_rules.games.air_art.test_typed_turn import dab, playing, strokes
from tests.support.rooms import Class


def excuse(group, seat, excused=True):
    group.teacher(Excuse(seat=seat, excused=excused))


def team_points(group):
    return [team.score.points for team in group.view(SCREEN).scene.teams]


def second_round_with_a_team_of_one(mode):
    group = playing(6, mode=mode)
    lone, *others = (seat.id for seat in group.room.lesson.roster.seated if seat.team == 1)
    for seat in others:
        excuse(group, seat)
    group.next_turn()
    return group, lone


@pytest.mark.parametrize("part", ["artist", "guesser"])
def test_whoever_is_excused_by_mistake_carries_on(part):
    group = playing(2, speed_points=False)
    (seat,) = group.with_part(part)
    excuse(group, seat)
    assert not group.view(seat).stage.brush
    group.wait(AWAY_WAIT_MS - 1)
    excuse(group, seat, False)
    group.wait(20_000)
    assert group.view(group.artist).stage.brush
    group.guess(*group.guessers)
    assert {points for _, points in group.outcomes.values()} == {100}
    assert group.replays() == [Replay.SAME]


@pytest.mark.parametrize(("part", "end"), [("artist", "artist_left"), ("guesser", "guessers_left")])
def test_a_turn_ends_for_one_who_stays_excused(part, end):
    group = playing(2)
    excuse(group, *group.with_part(part))
    group.wait(AWAY_WAIT_MS)
    assert group.result.reason == end


def test_a_guess_made_before_being_excused_still_counts_for_guesser_and_artist():
    group = playing(3)
    right, _ = group.guessers
    group.guess(right)
    excuse(group, right)
    group.wait(60_000)
    assert (group.outcomes[right], group.outcomes[group.artist][1]) == (("guessed", 200), 100)


def test_in_a_race_a_pupil_left_alone_guesses_with_another_team_and_scores_for_their_own():
    group, lone = second_round_with_a_team_of_one("race")
    dab(group, group.artist)
    assert strokes(group, lone) == [1]
    group.guess(lone)
    group.wait(60_000)
    assert team_points(group) == [22, 200]
    assert group.replays() == [Replay.SAME] * 2


def test_a_guests_absent_team_mates_are_not_held_against_the_artist():
    group = Class(4, teams=2)
    group.drop(2)
    group.start(mode="race", bank="giraffe")
    for seat in set(group.guessers) - {2}:
        group.guess(seat)
    group.wait(AWAY_WAIT_MS)
    assert team_points(group) == [200, 100]


def test_a_race_of_two_lone_pupils_goes_on_at_one_board():
    group = playing(4, mode="race")
    for seat in group.with_part("artist"):
        excuse(group, seat)
    group.next_turn()
    group.guess(*group.guessers)
    assert team_points(group) == [200, 200]


def test_in_turns_a_pupil_left_alone_is_lent_guessers_whose_team_gains_no_turn():
    group, lone = second_round_with_a_team_of_one("turns")
    assert group.artist == lone
    for seat in group.guessers:
        group.guess(seat)
    assert team_points(group) == [0, 200]
    assert group.view(group.guessers[0]).me.score.points == 200


@pytest.mark.parametrize(("mode", "before"), [("together", 80), ("race", 100), ("turns", 100)])
def test_the_artists_mean_follows_a_guesser_who_is_struck_out(mode, before):
    group = playing(6, mode=mode)
    artist = group.with_part("artist")[0]
    team = None if mode == "together" else group.viewer(artist).team
    *_, right, stranger = group.with_part("guesser", team)
    for seat in {right, group.with_part("guesser", team)[0]}:
        group.guess(seat)
    group.next_turn()
    group = Class(history=group.log)
    group.teacher(StrikeOut(seat=stranger))
    assert group.view(artist).me.score.points == (100 if mode == "together" else 200)
    group.teacher(UndoCorrection(correction=group.view(TEACHER).corrections[-1].number))
    assert group.view(artist).me.score.points == before


def test_the_points_on_a_pupils_reveal_follow_a_void():
    group = playing(2)
    (seat,) = group.guessers
    group.guess(seat)
    group.teacher(Void(round=1, note="The word was written"))
    assert group.view(seat).stage.guessing.points == 0
    group.teacher(UndoCorrection(correction=1))
    assert group.view(seat).stage.guessing.points == 200


def test_a_turn_stands_still_while_its_artist_starts_a_camera():
    group = playing(2)
    group.wait(15_000)
    group.act(group.artist, AwaitCamera(waiting=True))
    group.drop(group.artist)
    group.wait(CAMERA_WAIT_MS - 1)
    assert group.view(SCREEN).stage.camera_wait.artists == [group.view(group.artist).holder]
    group.connect(group.artist)
    group.act(group.artist, AwaitCamera(waiting=False))
    group.wait(15_000)
    assert not group.view(SCREEN).stage.camera_wait
    group.guess(*group.guessers)
    assert group.outcomes[group.artist] == ("drew", 150)
    assert group.replays() == [Replay.SAME]


@pytest.mark.parametrize("ended_by_teacher", [False, True])
def test_the_wait_for_a_camera_is_bounded_and_gives_no_team_extra_time(ended_by_teacher):
    group = playing(mode="race")
    red, blue = group.with_part("artist")
    group.act(group.guessers[0], AwaitCamera(waiting=True))
    assert not group.view(SCREEN).stage.camera_wait
    group.act(red, AwaitCamera(waiting=True))
    dab(group, blue)
    assert strokes(group, blue) == [0]
    if ended_by_teacher:
        group.act(TEACHER, AwaitCamera(waiting=False))
    else:
        group.wait(CAMERA_WAIT_MS)
    group.act(blue, AwaitCamera(waiting=True))
    group.wait(59_999)
    assert group.flow.phase == "round"
    group.wait(1)
    assert group.result.reason == "time_up"
