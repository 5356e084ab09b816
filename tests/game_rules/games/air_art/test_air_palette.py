import numpy as np
import pytest

from clients.games.air_art.doodles import hand_at
from clients.simulated.hand import camera_frame, posed
from game_rules.games.air_art.actions import Begin, PickBrush, ShowPrompt
from game_rules.games.air_art.air_palette import BUTTONS, HOLD_MS, RADIUS, AirPalette
from game_rules.ink.canvas import BOARD_WIDTH
from game_rules.round import SCREEN, TEACHER
from tests.support.rooms import Class

FRAME_MS = 50
LONG_ENOUGH_MS = 2 * HOLD_MS
RED = 2
PLACES = {button.colour: complex(button.x, button.y) for button in BUTTONS}
UNDO = PLACES[None]
MIDDLE = 400 + 300j


class Artist:
    def __init__(self, *, one_camera=True, **settings):
        self.group = Class(0 if one_camera else 2)
        self.group.start(one_camera=one_camera, turn_seconds=300, **settings)
        self.who = TEACHER if one_camera else self.group.artist
        if one_camera:
            self.group.act(TEACHER, Begin())

    def show(self, *hands, ms):
        for _ in range(ms // FRAME_MS):
            self.group.wait(FRAME_MS)
            self.group.show(self.who, camera_frame(hands, self.group.now))

    def rest(self, place, ms=LONG_ENOUGH_MS, *, pinching=False):
        self.show(hand_at(place, pinching=pinching), ms=ms)

    def draw_dots(self, count):
        for pinching in [True, False] * count:
            self.rest(MIDDLE, 200, pinching=pinching)

    @property
    def brush(self):
        return self.group.view(self.who).stage.brush

    @property
    def feeds(self):
        return self.group.room.views().feeds(self.group.viewer(self.who))

    @property
    def strokes(self):
        return len(self.feeds[0].strokes)


@pytest.fixture
def artist():
    artist = Artist()
    artist.draw_dots(3)
    return artist


@pytest.mark.parametrize("one_camera", [True, False])
def test_any_camera_artist_can_reach_every_colour_and_keeps_their_size(one_camera):
    artist = Artist(one_camera=one_camera)
    artist.group.send(artist.who, PickBrush(colour=0, size=2))
    for colour in filter(None, PLACES):
        artist.rest(PLACES[colour])
        assert artist.brush == PickBrush(colour=colour, size=2)


def test_the_ring_is_announced_once_and_the_press_comes_when_it_is_full(artist):
    palette = artist.feeds[1]
    artist.rest(PLACES[RED], 500)
    ring = palette.drain()
    assert BUTTONS[ring.held].colour == RED
    left_ms = ring.ends_ms - artist.group.flow.stage_time(artist.group.now)
    artist.rest(PLACES[RED], left_ms - FRAME_MS)
    assert (palette.drain(), artist.brush) == (None, PickBrush())
    artist.rest(PLACES[RED], 2 * FRAME_MS)
    after = palette.drain()
    assert (after.held, after.colour, artist.brush.colour) == (None, RED, RED)


def test_undo_acts_once_for_each_visit_despite_a_tremble_or_a_lost_hand(artist):
    artist.rest(UNDO, 5 * HOLD_MS)
    artist.rest(UNDO - RADIUS - 5)
    artist.rest(UNDO)
    artist.show(ms=1_000)
    artist.rest(UNDO)
    assert artist.strokes == 2
    artist.rest(MIDDLE, 300)
    artist.rest(UNDO)
    assert artist.strokes == 1


def test_painting_on_a_button_presses_nothing_and_nor_does_letting_go_there(artist):
    artist.rest(UNDO, pinching=True)
    artist.rest(UNDO)
    assert artist.strokes == 4


def test_rubbing_out_on_a_button_presses_nothing(artist):
    pointing = hand_at(PLACES[RED], pinching=False)
    artist.show(posed([True] * 5) + pointing[0], ms=LONG_ENOUGH_MS)
    assert (artist.strokes, artist.brush) == (4, PickBrush())


def test_a_hand_that_keeps_moving_or_rests_beyond_the_board_presses_nothing(artist):
    for step in np.tile([-40j, 40j], 6):
        artist.rest(UNDO + step, 300)
    artist.rest(MIDDLE, 300)
    artist.rest(UNDO + 100)
    assert artist.strokes == 3


def test_nothing_is_pressed_while_the_prompt_covers_the_board(artist):
    artist.group.act(TEACHER, ShowPrompt())
    artist.rest(UNDO)
    assert artist.strokes == 3


def test_in_a_mirror_the_button_is_the_one_under_the_cursor():
    artist = Artist(variation="mirror")
    artist.rest(BOARD_WIDTH - PLACES[RED].conjugate())
    assert artist.brush.colour == RED


def test_the_buttons_wait_for_a_hand_and_a_guesser_is_not_sent_them():
    artist = Artist(one_camera=False)
    assert artist.feeds[1].snapshot().colour is None
    views = artist.group.room.views()
    for viewer in (SCREEN, artist.group.viewer(artist.group.guessers[0])):
        assert not any(isinstance(feed, AirPalette) for feed in views.feeds(viewer))
