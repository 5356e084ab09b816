from types import SimpleNamespace

from clients.camera.boards import Boards
from clients.camera.games.moment import Moment
from clients.camera.games.room import room_panel
from tests.support.sockets import until


def panel_of(pupil, **changes):
    view = pupil.view.model_copy(update=changes)
    return room_panel(Moment(view, pupil.server_ms(), Boards(), pupil.latest))


async def test_a_letter_picks_a_multiple_choice(lesson):
    pupils = await lesson.join("Ada", "Sam")
    await lesson.start(turn_seconds=1, multiple_choice=True)
    _, (guesser,) = await lesson.cast(pupils)
    await until(guesser, lambda view: view.stage.choices)
    letter = "ABCD"[guesser.view.stage.choices.index(lesson.prompt)]
    panel = panel_of(guesser)
    assert f"{letter}: {lesson.prompt}" in panel.captions
    assert 0 < panel.left_ms <= 10_100
    await guesser.send(panel.command_for(letter))
    await until(guesser, lambda view: view.scene.phase == "results")
    assert "+100 points!" in panel_of(guesser).captions


async def test_a_game_with_no_module_points_to_the_big_screen(lesson):
    (pupil,) = await lesson.join("Sam")
    assert "big screen" in panel_of(pupil, stage=SimpleNamespace(kind="new")).headline
