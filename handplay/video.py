"""`handplay video`."""

import math
import re
import signal
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from game_rules.errors import UserError
from handplay.app import group
from handplay.options import DataDir, InputFile, data_folder
from lab.extras import needing

video = group("video", "Turn a round, or any clip, into a video to take home.")


@video.callback()
def _stop_tidily(context: typer.Context) -> None:
    # Being terminated then unwinds as Ctrl-C does, which removes a half-written file.
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    context.call_on_close(lambda: signal.signal(signal.SIGTERM, before))


def _a_number(value: float | None) -> float | None:
    if value is not None and math.isnan(value):  # It passes every test of a range.
        raise typer.BadParameter("use a number.")
    return value


def _within(least: float, most: float, help_: str) -> object:
    return Option(min=least, max=most, callback=_a_number, metavar="N", help=help_)


_OUTPUT = Option("--output", "-o", dir_okay=False, metavar="FILE", help="Where to save.")


@video.command()
def trails(
    clip: InputFile,
    positions: InputFile,
    output: Annotated[Path, _OUTPUT],
    colour: Annotated[str, Option(help="The trail's: a name, or a code like ff8800.")] = "yellow",
    seconds: Annotated[
        float | None,
        _within(0.05, 30, "How long the trail lasts.  [default: 1; none with a sticker]"),
    ] = None,
    sticker: Annotated[
        Path | None, Option(exists=True, dir_okay=False, help="A picture to put on each position.")
    ] = None,
    size: Annotated[float, _within(0.1, 5, "Scales the sticker and the trail.")] = 0.9,
    board: Annotated[
        bool, Option("--board", help="The positions are a drawing's cursor path.")
    ] = False,
    from_size: Annotated[
        str | None, Option(metavar="WxH", help="The picture size that the positions are for.")
    ] = None,
    from_fps: Annotated[
        float | None, _within(0.1, 1000, "The frame rate that the positions are for.")
    ] = None,
) -> None:
    """Draw a fading trail or a sticker over a clip.

    The positions come from a CSV of frame, x and y.
    """
    with needing("video"):
        from lab.video import commands
        from lab.video.colour import Colour
        from lab.video.geometry import Size

    made_on = Size(*_pair(from_size, "--from-size", "1280x720", least=1)) if from_size else None
    if board:
        from game_rules.history.drawings import PATH_FPS
        from game_rules.ink.canvas import BOARD_HEIGHT, BOARD_WIDTH

        made_on, from_fps = made_on or Size(BOARD_WIDTH, BOARD_HEIGHT), from_fps or PATH_FPS
    style = commands.Style(Colour.named(colour), seconds or (0 if sticker else 1), sticker, size)
    commands.trails(clip, positions, output, style, made_on, from_fps)
    typer.echo(f"Saved {output}.", err=True)


@video.command("round")
def film_round(
    room: Annotated[str, Option(metavar="CODE", help="The room in which it was played.")],
    number: Annotated[
        int, Option("--round", min=1, metavar="N", help="As `handplay export` numbers it.")
    ],
    output: Annotated[Path | None, _OUTPUT] = None,
    data_dir: DataDir = None,
    artist: Annotated[
        str | None, Option(metavar="NAME", help="Of a race's drawings, only this one.")
    ] = None,
    speed: Annotated[float, _within(0.25, 20, "2 is twice as fast as it was drawn.")] = 1,
) -> None:
    """Film a round's drawing as it was made."""
    with needing("video"):
        from clients.camera.canvases import CanvasCopy
        from lab.video.film import ROUND_FILM, check_film_output
        from lab.video.round_film import FilmedDrawing, film_drawings
    from game_rules.history.drawings import artist_called
    from game_rules.ink.canvas import Op
    from server.exports.lessons import drawings_of

    room, evidence = room.strip().upper(), data_folder(data_dir).evidence
    drawings = [
        drawing
        for drawing in drawings_of(evidence, room, number)
        if not drawing.withdrawn and any(mark.op is Op.START for mark in drawing.marks)
    ]
    if not drawings:
        raise UserError(
            f"Round {number} has no drawing, or it was blanked, voided or erased; choose another."
        )
    if artist:
        name = artist_called(artist, [drawing.artist for drawing in drawings], number)
        drawings = [drawing for drawing in drawings if drawing.artist == name]
    output = output or Path(f"{room}-round-{number}.mp4")
    check_film_output(output, ROUND_FILM, evidence)
    filmed = [
        FilmedDrawing(f"“{each.prompt}” by {each.artist}", each.marks, CanvasCopy())
        for each in drawings
    ]
    film_drawings(filmed, output, speed)
    typer.echo(f"Saved {output}.", err=True)


@video.command()
def track(
    clip: InputFile,
    output: Annotated[Path, _OUTPUT],
    colour: Annotated[
        str | None,
        Option(help="A name, or a code like ff8800.  [default: the most vivid that moves]"),
    ] = None,
    at: Annotated[str | None, Option(metavar="X,Y", help="A pixel in the ball's middle.")] = None,
    frame: Annotated[int, Option(min=0, metavar="N", help="The frame that --at is in.")] = 0,
    smoothing: Annotated[float, _within(0, 0.99, "The previous position's weight.")] = 0,
    detector: Annotated[
        str | None,
        Option(metavar="MODEL", help="A folder, or a name such as facebook/detr-resnet-50."),
    ] = None,
    find: Annotated[str, Option(help="What the detector looks for.")] = "sports ball",
    threshold: Annotated[float, _within(0.2, 0.85, "The lowest score that counts.")] = 0.5,
    every_sample: Annotated[
        bool, Option("--detect-at-10hz", help="Run the detector throughout, which is slow.")
    ] = False,
    detections: Annotated[
        Path | None,
        Option(dir_okay=False, help="Where detections are kept.  [default: beside the output]"),
    ] = None,
) -> None:
    """Follow a ball through a clip, by colour or with a detector."""
    with needing("video"):
        from lab.video import commands
        from lab.video.colour import Colour
        from lab.video.geometry import Box

    if detector and (colour or at):
        raise UserError("The detector finds the ball's colour itself; leave out --colour and --at.")
    if not detector and (every_sample or detections):
        raise UserError("That option needs a detector; add --detector facebook/detr-resnet-50.")
    if frame and not at:
        raise UserError("--frame says which frame --at is in; add --at X,Y.")
    if detector:
        use = commands.DetectorUse(detector, find, threshold, every_sample, detections)
        commands.track_with_detector(clip, output, use, smoothing)
    else:
        seeds = {frame: Box(*_pair(at, "--at", "320,240"))} if at else {}
        wanted = Colour.named(colour) if colour else None
        commands.track_colour(clip, output, wanted, seeds, smoothing)


@video.command()
def label(
    clip: InputFile,
    output: Annotated[Path, _OUTPUT],
    per_second: Annotated[float, _within(0.01, 1000, "Samples in each second.")] = 10,
) -> None:
    """Click the ball's centre in samples of a clip, or mark it absent."""
    with needing("video"):
        from lab.video import commands

    commands.label(clip, output, per_second)


@video.command()
def score(
    positions: InputFile,
    labels: InputFile,
    clip_size: Annotated[
        str | None, Option(metavar="WxH", help="For labels that `video label` did not make.")
    ] = None,
) -> None:
    """Measure positions against labels.

    Gives the centre error, misses, false detections and coverage.
    """
    with needing("video"):
        from lab.video import commands
        from lab.video.geometry import Size

    size = Size(*_pair(clip_size, "--clip-size", "1280x720", least=1)) if clip_size else None
    typer.echo(commands.score(positions, labels, size))


def _pair(text: str, option: str, example: str, least: int = 0) -> tuple[int, int]:
    numbers = re.fullmatch(r"\s*(\d{1,5})\s*[,x×]\s*(\d{1,5})\s*", text, re.IGNORECASE)
    if not numbers or min(map(int, numbers.groups())) < least:
        raise UserError(f'Cannot read "{text}"; give two whole numbers, as in {option} {example}.')
    return int(numbers[1]), int(numbers[2])
