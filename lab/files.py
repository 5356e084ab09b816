"""Writes a file whole or not at all, even in a power cut, and never over its own input."""

import errno
import os
import secrets
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from game_rules.errors import UserError


def check_output(path: Path, suffix: str, *inputs: Path | None) -> None:
    """Called before the long work, so that none is wasted."""
    if path.exists() and any(each and each.exists() and path.samefile(each) for each in inputs):
        raise UserError(f"{path} is also an input, and would be lost; give -o another name.")
    if path.suffix.lower() != suffix:
        raise UserError(f"The result is a {suffix} file; end the name after -o with {suffix}.")
    if path.is_dir():
        raise UserError(f"{path} is a folder; give -o another name.")
    _new_draft(path).unlink()


def spare_unless(is_own: Callable[[], bool], path: Path) -> None:
    """A command may replace its own earlier result, and no other file."""
    if path.exists() and path.stat().st_size and not is_own():
        raise UserError(
            f"{path} is not an earlier result of this command, and would be lost; "
            "give -o another name, or delete it first."
        )


def write_whole(path: Path, data: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(data)


@contextmanager
def replacing(path: Path, mode: int = 0o666) -> Iterator[Path]:
    """A file to write, which takes the place of `path` only if all goes well."""
    draft = _new_draft(path, mode)
    try:
        yield draft
        move(draft, path)
    except OSError as error:
        raise _unwritable(path, error) from None
    finally:
        draft.unlink(missing_ok=True)


def scratch_folder(parent: Path) -> TemporaryDirectory[str]:
    """Named as a draft is, so that one left by a power cut can be found."""
    return TemporaryDirectory(prefix=".", suffix=".partial", dir=parent)


def move(file: Path, path: Path) -> None:
    """The content reaches the disk before the name does, and both have when this returns."""
    _sync(file, os.O_RDWR)
    file.replace(path)
    _sync_folder(path.parent)


def remove(path: Path) -> None:
    path.unlink()
    _sync_folder(path.parent)


def make_folder(path: Path) -> None:
    """One that only its owner can open."""
    if not path.is_dir():
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        _sync_folder(path.parent)


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows, and some network shares, cannot sync a folder.
        _sync(folder, os.O_RDONLY)


def _sync(path: Path, flags: int) -> None:
    descriptor = os.open(path, flags)
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":  # There, fsync leaves the data in the drive's cache.
            import fcntl

            with suppress(OSError):  # Not every file system has it.
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)


def _new_draft(path: Path, mode: int = 0o666) -> Path:
    draft = path.with_name(f".{secrets.token_hex(8)}.partial")
    try:
        draft.touch(mode, exist_ok=False)
    except OSError as error:
        raise _unwritable(path, error) from None
    return draft


def _unwritable(path: Path, error: OSError) -> UserError:
    remedy = "free some space" if error.errno == errno.ENOSPC else "choose another place"
    return UserError(f"Cannot write {path} ({error.strerror}); {remedy}.")
