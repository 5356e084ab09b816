from clients.camera.canvases import Canvases
from clients.camera.drawing import COLOURS, PAPER
from game_rules.ink.canvas import Canvas, Mark, Op

RED, BLUE = 2, 6


def stroke(board, y, colour, at_ms=0):
    board.add(Mark(Op.START, at_ms, 100, y, colour, 16))
    board.add(Mark(Op.LINE, at_ms, 300, y, colour, 16))


def colours_at_rows(picture):
    return [tuple(picture[y, 200]) for y in (100, 200)]


def test_a_copy_follows_strokes_undo_and_clear():
    board, canvases = Canvas(3, recorded=False), Canvases()

    def seen():
        canvases.take(board.drain())
        return colours_at_rows(canvases[3].paint())

    stroke(board, 100, RED)
    assert seen() == [COLOURS["red"], PAPER]
    stroke(board, 200, BLUE)
    assert seen() == [COLOURS["red"], COLOURS["blue"]]
    board.add(Mark(Op.UNDO, 0))
    assert seen() == [COLOURS["red"], PAPER]
    board.add(Mark(Op.CLEAR, 0))
    assert seen() == [PAPER, PAPER]


def test_vanishing_ink_shows_only_what_is_recent():
    board, canvases = Canvas(0, recorded=False), Canvases()
    stroke(board, 100, RED, at_ms=1_000)
    stroke(board, 200, BLUE, at_ms=3_000)
    canvases.take(board.snapshot())
    assert colours_at_rows(canvases[0].paint(2_000)) == [PAPER, COLOURS["blue"]]
