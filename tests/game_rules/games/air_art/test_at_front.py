import pytest

from clients.games.air_art.doodles import hand_at
from game_rules.games.air_art.actions import Award, ShowPrompt
from game_rules.games.air_art.air_palette import BUTTONS
from game_rules.games.air_art.settings import (
    LOOK_AWAY_MS,
    LOOK_BACK_MS,
    LOOK_UP_MS,
    SHOWN_MS,
    AirArtSettings,
)
from game_rules.protocol.commands import CallAnother, Excuse, Remove
from game_rules.protocol.frames import Pointer
from game_rules.room.replay import Replay
from game_rules.round import SCREEN, TEACHER
from server.desk.replay import round_replay
from server.log.verify import verify_store
from tests.server.exports.test_awkward_lessons import report_of
from tests.server.privacy.test_erasing import forget, rows_of
from tests.support.front import FRAME_MS, FrontClass
from tests.support.rooms import refused
from tests.support.whole_lesson import log_in

NAMES = ["Ada", "Ben", "Cy", "Dee"]
SHOWING_MS = LOOK_AWAY_MS + SHOWN_MS + LOOK_BACK_MS


def at_front(*, names=NAMES, camera=True, **settings):
    return FrontClass(AirArtSettings(**settings), names=names, camera=camera, teams=2)


def drawing(**settings):
    group = at_front(**settings)
    group.control("resume")
    group.wait(SHOWING_MS)
    return group


def rest(group, place, ms, *, pinching=False):
    for _ in range(ms // FRAME_MS):
        group.wait(FRAME_MS)
        group.film([hand_at(place, pinching=pinching)])


def strokes_on_wall(group):
    return sum(len(canvas.strokes) for canvas in group.room.views().feeds(SCREEN)[:1])


def test_the_projector_has_the_prompt_only_while_the_class_looks_away():
    group = at_front(bank="giraffe")
    phone = group.join("Eli")
    group.wait(60_000)
    group.control("resume")
    seen = []
    for ms in (LOOK_AWAY_MS - 1, 1, SHOWN_MS - 1, 1, LOOK_BACK_MS - 1, 1):
        group.wait(ms)
        wall = group.view(SCREEN)
        seen.append((wall.stage.showing and wall.stage.showing.step, "giraffe" in str(wall)))
        assert "giraffe" not in str(group.view(phone))
    steps = [("look_away", False), *[("prompt", True)] * 2, *[("look_back", False)] * 2]
    assert seen == [*steps, (None, False)]
    assert (wall.stage.phase, wall.stage.ends_ms) == ("drawing", SHOWING_MS + 60_000)


def test_showing_it_again_stops_the_clock_and_the_pen():
    group = drawing()
    group.wait(10_000)
    hint = group.view(SCREEN).stage.hint
    for _ in range(2):
        group.act(TEACHER, ShowPrompt())
        rest(group, 400 + 300j, LOOK_AWAY_MS, pinching=True)
    assert group.view(SCREEN).stage.prompt == group.prompt
    group.wait(SHOWN_MS + LOOK_BACK_MS)
    assert (group.view(SCREEN).stage.hint, strokes_on_wall(group)) == (hint, 0)
    group.wait(20_000)
    group.act(TEACHER, Award(team=1))
    assert group.result.team_points == {0: 0, 1: 150}
    assert group.replays() == [Replay.SAME]


def test_the_artist_draws_and_picks_a_colour_from_their_lane():
    group = drawing()
    rest(group, 400 + 300j, 300, pinching=True)
    rest(group, complex(*BUTTONS[1][:2]), 2_000)
    assert (strokes_on_wall(group), group.view(TEACHER).stage.brush.colour) == (1, 2)


def test_each_team_sends_as_many_artists_and_settings_for_devices_give_way():
    group, called = at_front(rounds=3, mode="race"), []
    while group.room.lesson.in_game:
        called += group.lanes
        assert group.view(SCREEN).stage.guessing.boards[0].artist == called[-1].name
        group.control("skip")
        group.control("skip")
    assert [lane.team for lane in called] == [0, 1, 0, 1]
    assert sorted(lane.name for lane in called) == NAMES


def test_a_team_with_nobody_left_is_passed_over():
    group = at_front(names=NAMES[:2], mode="turns")
    group.teacher(CallAnother(seat=group.artist))
    assert group.view(SCREEN).stage.guessing.can_win == [group.lanes[0].team] == [1]
    group.teacher(CallAnother(seat=group.artist))
    assert group.view(SCREEN).scene.pause == "cannot_continue"


def test_with_no_camera_the_artist_has_time_to_come_up_and_draws_with_the_mouse():
    group = at_front(camera=False, camera_only=True)
    with refused("not_now"):
        group.act(TEACHER, Award(team=0))
    group.wait(LOOK_UP_MS + SHOWN_MS + LOOK_BACK_MS)
    group.room.point(TEACHER, Pointer(0.5, 0.5, True), group.now)
    group.act(TEACHER, Award(team=0))
    assert (strokes_on_wall(group), group.result.team_points) == (1, {0: 200, 1: 0})


@pytest.mark.parametrize("removed", [True, False])
def test_the_turn_ends_without_its_artist_and_a_removed_ones_drawing_goes(removed):
    group = drawing()
    rest(group, 400 + 300j, 300, pinching=True)
    seat = group.artist
    group.teacher(Remove(seats=[seat]) if removed else Excuse(seat=seat, excused=True))
    assert group.result.reason == "artist_left"
    assert group.view(SCREEN).stage.guessing.boards[0].visible != removed
    assert strokes_on_wall(group) == (not removed)


def test_the_drawing_is_on_record_as_the_artists_until_they_are_forgotten(tmp_path):
    group = drawing(bank="giraffe")
    seat, name = group.artist, group.lanes[0].name
    rest(group, 400 + 300j, 3_000, pinching=True)
    group.act(TEACHER, Award(team=0))
    group.control("end_game")
    folder = log_in(tmp_path, group.log)

    columns = ("team", "player", "part", "outcome", "points", "team_points")
    assert [tuple(row[column] for column in columns) for row in rows_of(folder)] == [
        ("Red", "", "", "guessed", "195", "195"),
        ("Red", name, "artist", "drew", "0", "195"),
        ("Blue", "", "", "missed", "0", "0"),
    ]
    replay = round_replay(folder.evidence, "BCDFG", 1, seat, None)
    assert (replay.drawing.artist, replay.began_ms) == (name, SHOWING_MS)
    assert replay.parts[replay.shown].why == [
        "Drew at the front of the class, for the teams to guess."
    ]
    report = report_of(folder)
    assert f"giraffe by {name}" in report
    assert "Hardest prompts" not in report

    forget(folder, pupil=name)
    assert round_replay(folder.evidence, "BCDFG", 1, seat, None).drawing is None
    assert [row["team_points"] for row in rows_of(folder)] == ["195", "195", "0"]
    verify_store(folder.evidence)
