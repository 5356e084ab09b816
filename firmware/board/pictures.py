"""What the 25 lights show."""

from microbit import Image, display

ROCK, TICK, CROSS, TEN, DOT, SMALL_DIAMOND, DIAMOND = 1, 4, 5, 8, 9, 10, 11
FIRST_LETTER = 32

# The server names the first eight by number.
ICONS = (
    Image.SQUARE_SMALL,
    Image.SQUARE,
    Image.SCISSORS,
    Image.YES,
    Image.NO,
    Image.HAPPY,
    Image.SAD,
    Image("90999:90909:90909:90909:90999"),
    Image("0:0:009:0:0"),
    Image.DIAMOND_SMALL,
    Image.DIAMOND,
)


def show_glyph(glyph: int) -> None:
    display.show(chr(glyph) if glyph >= FIRST_LETTER else ICONS[glyph - 1])


def show_lights(lights: int) -> None:
    """Bit 0 is the top left light, bit 4 the top right, and so on down."""
    for index in range(25):
        display.set_pixel(index % 5, index // 5, 9 * (lights >> index & 1))


def bars(nonce: int) -> int:
    """The pattern by which an unclaimed board is known: five bars, each 1 to 5 lights high."""
    lights = 0
    for column in range(5):
        for height in range(nonce // 5**column % 5 + 1):
            lights |= 1 << 5 * (4 - height) + column
    return lights


class Screen:
    """Draws only when the picture changes. A picture is a glyph, or minus a set of lights."""

    def __init__(self) -> None:
        self.shown = self.flashed = self.flash_ends_ms = 0

    def flash(self, picture: int, until_ms: int) -> None:
        self.flashed, self.flash_ends_ms = picture, until_ms

    def draw(self, picture: int, now_ms: int) -> None:
        if now_ms < self.flash_ends_ms:
            picture = self.flashed
        if picture != self.shown:
            self.shown = picture
            if picture > 0:
                show_glyph(picture)
            else:
                show_lights(-picture)
