"""`handplay camera`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from game_rules.errors import UserError
from handplay.app import app
from handplay.options import file_option

Source = Annotated[
    str, Option("--source", metavar="N|FILE", help="A webcam's number, a video or a picture.")
]
Loop = Annotated[bool, Option("--loop", help="Repeat the video.")]
NoPreview = Annotated[bool, Option("--no-preview", help="Open no window; use the terminal alone.")]
HandModel = Annotated[Path | None, file_option("A MediaPipe hand_landmarker.task.")]
Language = Annotated[
    str | None,
    Option(metavar="TAG", help="The language to play in, such as de.  [default: the system's]"),
]
Verbose = Annotated[bool, Option("--verbose", help="Show OpenCV's and MediaPipe's own messages.")]


@app.command()
def camera(
    link: Annotated[str, Argument(help="The room's link, from the teacher page. Quote it.")],
    name: Annotated[
        list[str] | None, Option(help="Your name; twice for a pair.  [default: a made-up one]")
    ] = None,
    readmit_pass: Annotated[
        str | None, Option("--pass", help="The pass from your teacher, to take up your seat.")
    ] = None,
    source: Source = "0",
    loop: Loop = False,
    no_preview: NoPreview = False,
    hand_model: HandModel = None,
    language: Language = None,
    verbose: Verbose = False,
) -> None:
    """Join a room and play with a webcam, without a browser."""
    import asyncio
    from contextlib import suppress

    from platformdirs import user_cache_path

    from clients.camera.libraries import camera_libraries
    from clients.camera.room_link import read_link
    from clients.camera.saved_token import saved_token_for
    from clients.catalogue import speak, text

    speak(language)
    room, names = read_link(link), name or [""]
    if len(names) > 2:
        raise UserError("A seat holds one pupil or a pair; give --name at most twice.")

    with suppress(KeyboardInterrupt), camera_libraries(verbose=verbose):
        from clients.camera.display import WindowClosedError, open_display
        from clients.camera.hand_finder import open_hand_finder
        from clients.camera.player import Player
        from clients.camera.seat import KeptSeat
        from clients.camera.source import FileEndedError

        tokens = user_cache_path("handplay", appauthor=False) / "seats"
        with (
            suppress(WindowClosedError),
            open_hand_finder(source, hand_model, loop=loop) as finder,
            open_display(preview=not no_preview) as display,
            saved_token_for(tokens, room, names) as saved,
        ):
            try:
                asyncio.run(
                    Player(KeptSeat(room, saved, names, readmit_pass), finder, display).play()
                )
                typer.echo(text("refused.lesson_over"))
            except FileEndedError:
                typer.echo(text("program.file_ended"))
