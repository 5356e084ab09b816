"""`handplay capture`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from handplay.app import app
from handplay.camera import HandModel, Language, Loop, NoPreview, Source, Verbose


@app.command()
def capture(
    output: Annotated[
        Path, Option("--output", "-o", dir_okay=False, help="The pose file to add to.")
    ] = Path("class.jsonl"),
    person: Annotated[
        str | None, Option(help="A code for whose hand this is.  [default: a random one]")
    ] = None,
    group: Annotated[
        str, Option(help="Saved as `source`, which `train hands --validate` leaves out in turn.")
    ] = "class",
    only: Annotated[
        list[str] | None, Option(metavar="POSE", help="Ask for this pose alone; repeatable.")
    ] = None,
    countdown: Annotated[float, Option(min=0, max=60, help="Seconds before each pose.")] = 4,
    seconds: Annotated[float, Option(min=0.1, max=60, help="How long each is recorded.")] = 2,
    pictures: Annotated[
        bool, Option("--pictures", help="Also save the pictures, in a folder beside the file.")
    ] = False,
    source: Source = "0",
    loop: Loop = False,
    no_preview: NoPreview = False,
    hand_model: HandModel = None,
    language: Language = None,
    verbose: Verbose = False,
) -> None:
    """Record one person's hand poses, to test or tune the recogniser."""
    import asyncio
    import secrets
    from contextlib import suppress

    from clients.camera.libraries import camera_libraries
    from clients.camera.pose_list import chosen_poses
    from clients.catalogue import speak, text
    from game_rules.errors import UserError

    speak(language)
    poses = chosen_poses(only or ())
    with camera_libraries(verbose=verbose):
        from clients.camera.capture import Capture
        from clients.camera.display import WindowClosedError, open_display
        from clients.camera.hand_finder import open_hand_finder
        from clients.camera.pose_file import PoseFile
        from clients.camera.source import FileEndedError

        with open_hand_finder(source, hand_model, loop=loop) as finder:
            file = PoseFile(output, person or secrets.token_hex(4), group, pictures=pictures)
            with (
                suppress(KeyboardInterrupt, WindowClosedError),
                open_display(preview=not no_preview) as display,
            ):
                try:
                    asyncio.run(Capture(finder, display, file, countdown, seconds).record(poses))
                except FileEndedError:
                    typer.echo(text("program.file_ended"))
    if not file.hands_added:
        raise UserError("No hand was recorded; hold one up in good light, with all of it in view.")
    typer.echo(text("capture.saved", count=file.hands_added, file=output), err=True)
