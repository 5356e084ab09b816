"""`handplay firmware`."""

from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from firmware.radio_settings import CHANNELS, GROUPS, RadioSettings
from handplay.app import app
from handplay.options import DataDir, data_folder


@app.command()
def firmware(
    kind: Annotated[
        Literal["controller", "hub", "keyboard"],
        Argument(help="A pupil's controller, the teacher's hub, or the classic keyboard."),
    ],
    output: Annotated[
        Path | None, Option("--output", "-o", help="Where to save.  [default: KIND.hex]")
    ] = None,
    channel: Annotated[
        int | None, Option(min=CHANNELS[0], max=CHANNELS[-1], help="In place of your class's own.")
    ] = None,
    group: Annotated[
        int | None, Option(min=GROUPS[0], max=GROUPS[-1], help="In place of your class's own.")
    ] = None,
    data_dir: DataDir = None,
) -> None:
    """Build a .hex file for a micro:bit v2.

    A hub hears the controllers that were built for the same data folder.
    """
    from firmware.build import build_hex
    from lab.files import write_whole

    if kind == "keyboard":
        channel, group = CHANNELS[0], GROUPS[0]
    if channel is None or group is None:
        ours = _class_radio(data_dir)
        channel = ours.channel if channel is None else channel
        group = ours.group if group is None else group
    output = output or Path(f"{kind}.hex")
    write_whole(output, build_hex(kind, channel, group).encode("ascii"))
    radio = "" if kind == "keyboard" else f" (radio channel {channel}, group {group})"
    typer.echo(f"Saved {output}{radio}. Drag it onto the MICROBIT drive.", err=True)


def _class_radio(data_dir: Path | None) -> RadioSettings:
    from server.microbit.radio_file import radio_for_flashing

    folder = data_folder(data_dir)
    if folder.has_key:
        return radio_for_flashing(folder)
    with folder.hold():  # Makes the folder that the server will use.
        return radio_for_flashing(folder)
