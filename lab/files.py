"""Writes a result whole or not at all, and never over what it was made from."""

import errno
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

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


def write_whole(path: Path, data: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(data)


@contextmanager
def replacing(path: Path, mode: int = 0o666) -> Iterator[Path]:
    """A file to write, which takes the place of `path` only if all goes well."""
    draft = _new_draft(path, mode)
    try:
        yield draft
        draft.replace(path)
    except OSError as error:
        raise _unwritable(path, error) from None
    finally:
        draft.unlink(missing_ok=True)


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
