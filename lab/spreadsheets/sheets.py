"""Opens a file as rows of cells. Its content says what it is, since its name often does not."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from game_rules.errors import UserError
from game_rules.text.catalogue import Phrase
from lab.spreadsheets.code_pages import likely_encoding

MOST_BYTES = 4_000_000
MOST_ROWS = 100_000
MOST_COLUMNS = 100
TOP_ROWS = 30
"""The headings are looked for in these."""

_SEPARATORS = ",;\t|"
_DOCUMENT = re.compile(r"\s*(<(!doctype|html|table|\?xml)\b|\{\\rtf)", re.IGNORECASE)
_JSON = re.compile(r'(//.*\n)*\s*(\{\s*["}]|\[\s*["\[\]{])')
_EXCELS_HINT = re.compile(r'^"?sep=."?[,;\t]*(?=[\r\n])', re.IGNORECASE)
_MARKDOWN_FENCE = re.compile(r"^```\w*(?=\r?$)", re.MULTILINE)
_MARKDOWN_RULE = re.compile(r"^[ |:]*---[ |:-]*(?=\r?$)", re.MULTILINE)

type Cells = list[str]


class Sheet(NamedTuple):
    rows: list[Cells]
    name: str = ""
    separator: str | None = None
    """What parted its columns, if it was a text file."""
    encoding: str | None = None
    headed: bool = False
    """Its first row is known to be the headings."""


def open_sheets(
    data: bytes,
    count_headings: Callable[[Cells], int],
    language: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
) -> list[Sheet]:
    """Unless it is given, text's separator is whichever uncovers the most headings."""
    check_size(len(data))
    if data.startswith(b"PK\x03\x04"):
        from lab.spreadsheets.workbooks import read_workbook

        return [Sheet(rows, name) for name, rows in read_workbook(data).items()]
    if not (encoding := encoding or likely_encoding(data, language)):
        raise unreadable()
    # Whatever cannot be decoded shows as a mark, from which a teacher can choose better.
    text = _MARKDOWN_FENCE.sub("", data.decode(encoding, "replace").removeprefix("\ufeff"))
    if _DOCUMENT.match(text):
        raise unreadable()
    sheet = _from_json(text) if _JSON.match(text) else _from_text(text, count_headings, separator)
    return [sheet._replace(encoding=encoding)]


def first_bytes(path: Path) -> bytes:
    """Reads no more than it takes to see that a file is too large."""
    with path.open("rb") as file:
        return file.read(MOST_BYTES + 1)


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise UserError(Phrase("file.too_large", megabytes=MOST_BYTES // 1_000_000))


def unreadable() -> UserError:
    return UserError(Phrase("file.unreadable"))


def within_limits(rows: Iterable[Cells], room: int = MOST_ROWS) -> list[Cells]:
    """The rows, each without the empty cells at its end."""
    kept: list[Cells] = []
    for cells in rows:
        while cells and not cells[-1].strip():
            cells.pop()
        if len(cells) > MOST_COLUMNS:
            raise UserError(Phrase("file.too_wide", row=len(kept) + 1, limit=MOST_COLUMNS))
        if len(kept) == room:
            raise UserError(Phrase("file.too_many_rows", limit=MOST_ROWS))
        kept.append(cells)
    return kept


def as_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)


def _from_text(text: str, count_headings: Callable[[Cells], int], chosen: str | None) -> Sheet:
    def fit(separator: str) -> tuple[int, int, int]:
        top = [cells[: MOST_COLUMNS + 1] for cells in islice(_split(text, separator), TOP_ROWS)]
        headed = [(count, len(cells)) for cells in top if (count := count_headings(cells))]
        splits = any(sum(map(bool, cells)) > 1 for cells in top)
        # Between equals, a tab parts columns more surely than a comma, and a bar is just text.
        sureness = {"\t": 3 * splits, ";": 2 * splits, ",": 1, "|": 0}[separator]
        return *max(headed, default=(0, 0)), sureness

    text = _EXCELS_HINT.sub("", text)
    separator = chosen or max(_SEPARATORS, key=fit)
    if separator == "|":
        text = _MARKDOWN_RULE.sub("", text)
    # A quote that is never closed swallows the rest, this empty row too.
    rows = within_limits(_split(text + "\n\n", separator), MOST_ROWS + 2)
    if rows[-1]:
        raise UserError(Phrase("file.open_quote", row=len(rows)))
    return Sheet(rows, separator=separator)


def _split(text: str, separator: str) -> Iterator[Cells]:
    """A comma that is followed by a space may be punctuation, so that space is kept."""
    spaced_quotes = f'{separator} "' in text
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=spaced_quotes)
    try:
        yield from reader
    except csv.Error:
        raise UserError(Phrase("file.long_row", row=reader.line_num)) from None


def _from_json(text: str) -> Sheet:
    try:
        items = json.loads(text)
    except json.JSONDecodeError as error:
        raise UserError(Phrase("file.json.invalid", line=error.lineno)) from None
    except RecursionError, ValueError:
        raise unreadable() from None
    while isinstance(items, dict):
        inside = [each for each in items.values() if each and isinstance(each, list | dict)]
        if len(inside) != 1:
            raise UserError(Phrase("file.json.not_single"))
        [items] = inside

    if not any(isinstance(item, dict) for item in items):
        rows = (item if isinstance(item, list) else [item] for item in items)
        return Sheet(within_limits(_json_cells(row, at) for at, row in enumerate(rows, start=1)))
    for number, item in enumerate(items, start=1):
        if not isinstance(item, dict | None):
            raise UserError(Phrase("file.json.mixed", row=number))
    headings = list({key: None for item in items for key in item or ()})
    records = (
        _json_cells([item.get(key) for key in headings], number) if item else []
        for number, item in enumerate(items, start=1)
    )
    return Sheet(within_limits([headings]) + within_limits(records), headed=True)


def _json_cells(values: list[Any], number: int) -> Cells:
    cells = [value if isinstance(value, list) else [value] for value in values]
    if any(isinstance(part, list | dict) for parts in cells for part in parts):
        raise UserError(Phrase("file.json.nested", row=number))
    return ["|".join(map(as_text, parts)) for parts in cells]
