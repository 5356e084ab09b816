from clients.camera.drawing import PAPER, sheet
from clients.games.air_art.pictures import paint_with_palette
from game_rules.games.air_art.air_palette import BUTTONS, HOLD_MS, RADIUS
from game_rules.games.air_art.views import AirPaletteView


def test_the_camera_program_shows_the_buttons_and_a_half_full_ring():
    palette = AirPaletteView(colour=1, held=1, ends_ms=HOLD_MS)
    picture = paint_with_palette(sheet, palette, HOLD_MS / 2)
    x, y = round(BUTTONS[1].x), round(BUTTONS[1].y)
    inked = [tuple(picture[y, x + step]) != PAPER for step in (-RADIUS, 0, RADIUS)]
    assert inked == [False, True, True]
