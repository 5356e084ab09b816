"""The call and the two moves, as the camera program draws them."""

from cv2.typing import MatLike

from clients.camera.drawing import draw_example, sheet, write_centred
from clients.catalogue import text
from game_rules.hands.reading import MOVE_FINGERS, Move


def paint_call(call: str) -> MatLike:
    canvas = sheet()
    write_centred(canvas, call, 400, 340, 100)
    return canvas


def paint_moves(moves: list[tuple[str, Move | None]]) -> MatLike:
    canvas = sheet()
    for x, (name, move) in zip((200, 600), moves, strict=True):
        write_centred(canvas, name, x, 80, 36)
        write_centred(canvas, text(f"rps.{move}") if move else "?", x, 550, 48)
        if move:
            draw_example(canvas, [move == "paper", *MOVE_FINGERS[move]], (x, 460), scale=1300)
    return canvas
