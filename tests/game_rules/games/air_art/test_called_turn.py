import pytest

from game_rules.games.air_art.actions import Award, Begin, ShowPrompt
from game_rules.games.air_art.settings import LOOK_AWAY_MS, LOOK_BACK_MS, SHOWN_MS
from game_rules.room.replay import Replay
from game_rules.round import SCREEN, TEACHER
from tests.support.rooms import LIBRARY, Class, refused


@pytest.fixture
def group():
    return Class(teams=3)


def test_teams_with_no_members_play_and_the_tapped_team_scores(group):
    group.start(one_camera=True)
    group.wait(600_000)
    group.act(TEACHER, Begin())
    group.wait(30_000)
    group.act(TEACHER, Award(team=2))
    assert group.result.team_points == {0: 0, 1: 0, 2: 150}
    assert {outcome.seat for outcome in group.result.outcomes} == {None}


def test_the_screen_gets_the_prompts_number_but_not_the_prompt(group):
    group.start(one_camera=True)
    turn = group.view(SCREEN).stage
    assert turn.prompt is None
    assert LIBRARY.banks["easy"][turn.prompt_number - 1].text == group.prompt


def test_the_wall_can_show_the_prompt_and_the_clock_then_starts_by_itself(group):
    group.start(one_camera=True)
    group.act(TEACHER, ShowPrompt())
    group.wait(LOOK_AWAY_MS)
    assert group.view(SCREEN).stage.prompt == group.prompt
    group.wait(SHOWN_MS + LOOK_BACK_MS + 30_000)
    assert group.view(SCREEN).stage.prompt is None
    group.act(TEACHER, Award(team=2))
    assert (group.result.team_points[2], group.replays()) == (150, [Replay.SAME])


def test_starting_the_clock_takes_the_prompt_off_the_wall(group):
    group.start(one_camera=True)
    group.act(TEACHER, ShowPrompt())
    group.wait(LOOK_AWAY_MS)
    group.act(TEACHER, Begin())
    turn = group.view(SCREEN).stage
    assert (turn.phase, turn.prompt, turn.showing) == ("drawing", None, None)


def test_in_turns_only_the_drawing_team_can_win(group):
    group.start(one_camera=True, mode="turns")
    group.act(TEACHER, Begin())
    with refused("no_such_team"):
        group.act(TEACHER, Award(team=1))


def test_a_pupil_cannot_award_points(group):
    group.start(one_camera=True)
    group.act(TEACHER, Begin())
    with refused("not_allowed"):
        group.act(group.join("Sam"), Award(team=0))


def test_a_race_needs_devices(group):
    with refused("race_needs_devices"):
        group.start(one_camera=True, mode="race")


def test_a_call_on_the_buzzer_scores_until_the_reveal_is_over(group):
    group.start(one_camera=True)
    group.act(TEACHER, Begin())
    group.wait(66_999)
    assert group.view(SCREEN).stage.prompt == group.prompt
    group.act(TEACHER, Award(team=1))
    assert group.result.team_points == {0: 0, 1: 100, 2: 0}
    assert group.replays() == [Replay.SAME]


def test_with_no_call_the_answer_is_up_no_longer_than_usual(group):
    group.start(one_camera=True)
    group.act(TEACHER, Begin())
    group.wait(67_000)
    assert (group.result.reason, group.view(SCREEN).scene.round.number) == ("time_up", 2)
