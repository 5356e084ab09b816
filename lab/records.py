"""Files of records: one JSON object on each line, plain or gzipped."""

import gzip
import io
import zlib
from collections.abc import Iterator
from pathlib import Path

from pydantic import BaseModel, ValidationError

from game_rules.errors import UserError

MOST_LINE_CHARACTERS = 16_000_000

_GZIP_MAGIC = b"\x1f\x8b"


def read_records[Record: BaseModel](path: Path, model: type[Record], noun: str) -> Iterator[Record]:
    """At least one, a line at a time. `noun` is what messages call a record."""
    is_empty = True
    for number, line in enumerate(_lines(path), start=1):
        if len(line) > MOST_LINE_CHARACTERS:
            raise UserError(
                f"Line {number} of {path} has over {MOST_LINE_CHARACTERS:,} characters; "
                f"put one {noun} on each line."
            )
        if line.strip():
            is_empty = False
            try:
                yield model.model_validate_json(line)
            except ValidationError as error:
                raise UserError(f"Line {number} of {path} {_fault(error, noun)}.") from None
    if is_empty:
        raise UserError(f"{path} is empty; give a file with one {noun} on each line.")


def data_places(folder: Path, subfolder: str) -> list[Path]:
    """A data folder keeps files in hands/`subfolder`, and a user may name any of the three."""
    return [folder / "hands" / subfolder, folder / subfolder, folder]


def record_files(folder: Path, subfolder: str, suffix: str, noun: str) -> list[Path]:
    for place in data_places(folder, subfolder):
        if files := sorted([*place.glob(f"*{suffix}"), *place.glob(f"*{suffix}.gz")]):
            return files
    raise UserError(
        f"{folder} has no {noun} files; give a folder of {suffix} or {suffix}.gz files."
    )


def _lines(path: Path) -> Iterator[str]:
    try:
        with path.open("rb") as file:
            unzipped = gzip.GzipFile(fileobj=file) if file.peek().startswith(_GZIP_MAGIC) else file
            with io.TextIOWrapper(unzipped, "utf-8-sig") as text:
                while line := text.readline(MOST_LINE_CHARACTERS + 1):
                    yield line
    except gzip.BadGzipFile, EOFError, zlib.error:
        raise UserError(f"{path} is damaged or cut short; copy it again.") from None
    except UnicodeDecodeError:
        raise UserError(f"{path} is not UTF-8 text; save it as JSON Lines in UTF-8.") from None
    except OSError as error:
        raise UserError(f"Cannot read {path} ({error.strerror}); check the name.") from None


def _fault(error: ValidationError, noun: str) -> str:
    first = error.errors()[0]
    field, reason = ".".join(map(str, first["loc"])), first["msg"].removeprefix("Value error, ")
    if not field and first["type"] != "value_error":
        return f"is not a JSON object; put one {noun} on each line"
    problem = f"{field}: {reason}" if field else reason
    return f"is not a {noun} ({problem}); correct or remove it"
