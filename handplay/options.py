"""Options that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from server.data_folder import DataFolder

DataDir = Annotated[
    Path | None,
    typer.Option(
        file_okay=False,
        metavar="FOLDER",
        help="Where logs and prompts are kept.  [default: your user data folder]",
    ),
]


def data_folder(path: Path | None) -> "DataFolder":
    from platformdirs import user_data_path

    from server.data_folder import DataFolder

    return DataFolder(path.expanduser() if path else user_data_path("handplay", appauthor=False))
