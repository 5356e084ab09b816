"""Air Art and the lobby's sketchpad."""

from dataclasses import replace
from functools import partial
from string import ascii_lowercase

from clients.camera.panel import Key, Panel
from clients.camera.panel_inputs import PanelInputs
from clients.catalogue import text
from game_rules.games.air_art.actions import Choose, Clear, Guess, PickBrush, Undo
from game_rules.games.air_art.views import AirPaletteView, GuessView, SketchpadView, TurnView
from game_rules.ink.canvas import BRUSH_WIDTHS, PALETTE
from game_rules.protocol.commands import Use
from game_rules.protocol.game_types import Practise

_GUESSES_SHOWN = 4


def sketchpad_panel(pad: SketchpadView, inputs: PanelInputs) -> Panel:
    done = Key(text("practice.done"), Use(tool=Practise(on=False)))
    keys = {**_tools(pad.brush), "p": done} if pad.brush else {}
    panel = Panel(text("practice.title"), _guide(), keys, paint=inputs.canvases[0].paint)
    return _with_palette(panel, inputs, inputs.server_ms)


def turn_panel(turn: TurnView, inputs: PanelInputs) -> Panel:
    panel = _task(turn, inputs)
    canvases = [canvas for canvas in turn.guessing.boards if canvas.visible]
    vanished_ms = inputs.round_ms - turn.ink_life_ms if turn.ink_life_ms else None
    twist = text(f"art.twist.{turn.twist}") if turn.twist != "none" else ""
    guesses = map(_guess_line, turn.guessing.guesses[-_GUESSES_SHOWN:])
    panel = replace(
        panel,
        lines=[twist, *panel.lines, *(() if turn.brush else guesses)],
        left_ms=inputs.left_ms(turn.ends_ms),
        paint=partial(inputs.canvases[canvases[0].number].paint, vanished_ms) if canvases else None,
    )
    drawing = turn.brush and turn.phase == "drawing"
    return _with_palette(panel, inputs, inputs.round_ms) if drawing else panel


def _with_palette(panel: Panel, inputs: PanelInputs, now_ms: float) -> Panel:
    palette = inputs.cue(AirPaletteView)
    if not (panel.paint and palette and palette.colour is not None):
        return panel
    from clients.games.air_art.pictures import paint_with_palette

    return replace(panel, paint=partial(paint_with_palette, panel.paint, palette, now_ms))


def _task(turn: TurnView, inputs: PanelInputs) -> Panel:
    if turn.phase == "revealed":
        return Panel(f"{text('art.it_was')} {turn.prompt}", [inputs.gain])
    if turn.brush:
        lines = [text("art.get_ready")] if turn.phase == "ready" else _guide()
        return Panel(f"{text('art.you_draw')} {turn.prompt}", lines, _tools(turn.brush))

    canvas = next(iter(turn.guessing.boards), None)
    artist = text("art.is_drawing", name=canvas.artist) if canvas and canvas.artist else ""
    if turn.guessing.part != "guesser" or turn.guessing.points is not None:
        return Panel(_waiting(turn), [artist])
    if canvas and canvas.ended:
        return Panel(text(f"art.ended.{canvas.ended}"))
    if turn.phase == "ready":
        return Panel(text("art.get_ready"), [artist])
    if turn.phase == "choosing":
        choices = {
            ascii_lowercase[place]: Key(word, inputs.act(Choose(choice=place)))
            for place, word in enumerate(turn.choices)
        }
        return Panel(text("art.choose"), keys=choices)
    return Panel(
        " ".join(cell or "_" for cell in turn.hint),
        [artist, text("program.guess")],
        on_text=lambda typed: inputs.act(Guess(text=typed)),
    )


def _waiting(turn: TurnView) -> str:
    if turn.one_camera:
        return text("art.call_out")
    if points := turn.guessing.points:
        return text("art.right", points=points)
    if points == 0:
        return text("art.wrong_choice")
    return text("art.watching" if turn.guessing.part == "watcher" else "art.wait")


def _guess_line(guess: GuessView) -> str:
    name = text("art.you") if guess.mine else guess.name
    line = text("program.guessed", name=name, text=guess.text or text("art.got_it"))
    return f"{line} ({text('art.close')})" if guess.verdict == "close" else line


def _guide() -> list[str]:
    return [text("guide.pinch"), text("guide.palm")]


def _tools(brush: PickBrush) -> dict[str, Key]:
    """The colour key passes over the eraser, which an open hand gives."""
    next_colour = PickBrush(colour=brush.colour % (len(PALETTE) - 1) + 1, size=brush.size)
    next_size = PickBrush(colour=brush.colour, size=(brush.size + 1) % len(BRUSH_WIDTHS))
    colour = text(f"colour.{list(PALETTE)[brush.colour]}" if brush.colour else "brush.eraser")
    size = text(f"brush.{brush.size}")
    return {
        "c": Key(text("program.colour", colour=colour), Use(tool=next_colour)),
        "s": Key(text("program.size", size=size), Use(tool=next_size)),
        "u": Key(text("brush.undo"), Use(tool=Undo())),
        "x": Key(text("brush.clear"), Use(tool=Clear())),
    }
