from typing import ClassVar

class Image:
    ARROW_E: ClassVar[Image]
    ARROW_W: ClassVar[Image]
    ASLEEP: ClassVar[Image]
    CHESSBOARD: ClassVar[Image]
    DIAMOND: ClassVar[Image]
    DIAMOND_SMALL: ClassVar[Image]
    HAPPY: ClassVar[Image]
    HOUSE: ClassVar[Image]
    NO: ClassVar[Image]
    SAD: ClassVar[Image]
    SCISSORS: ClassVar[Image]
    SQUARE: ClassVar[Image]
    SQUARE_SMALL: ClassVar[Image]
    YES: ClassVar[Image]
    def __init__(self, rows: str, /) -> None: ...

class _Accelerometer:
    def get_values(self) -> tuple[int, int, int]: ...
    def set_range(self, g: int, /) -> None: ...

class _Button:
    def is_pressed(self) -> bool: ...
    def was_pressed(self) -> bool: ...

class _Display:
    def show(self, picture: Image | str, /) -> None: ...
    def set_pixel(self, x: int, y: int, brightness: int, /) -> None: ...

class _Uart:
    def read(self) -> bytes | None: ...
    def write(self, data: bytes | str, /) -> int: ...

accelerometer: _Accelerometer
button_a: _Button
button_b: _Button
display: _Display
uart: _Uart

def reset() -> None: ...
def running_time() -> int: ...
def sleep(ms: int, /) -> None: ...
