"""A command may replace its own earlier result, and no other file."""

from collections.abc import Callable
from pathlib import Path

from game_rules.errors import UserError
from lab.files import check_output
from lab.video.film import comment_of
from lab.video.position_files import is_track


def check_film_output(path: Path, comment: str, *inputs: Path | None) -> None:
    check_output(path, ".mp4", *inputs)
    _spare_unless(lambda: comment_of(path) == comment, path)


def check_track_output(path: Path, clip: Path) -> None:
    check_output(path, ".csv", clip)
    _spare_unless(lambda: is_track(path), path)


def _spare_unless(is_own: Callable[[], bool], path: Path) -> None:
    if path.exists() and path.stat().st_size and not is_own():
        raise UserError(
            f"{path} is not an earlier result of this command, and would be lost; "
            "give -o another name, or delete it first."
        )
