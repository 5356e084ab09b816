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

MOST_BYTES = 4_000_000
MOST_ROWS = 100_000
MOST_COLUMNS = 100
TOP_ROWS = 20
"""The headings are looked for in these."""

_DELIMITERS = ",;\t|"
_OTHER_FILES = (b"\xd0\xcf\x11\xe0", b"%PDF-", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff", b"<?xml")
_WEB_PAGE = re.compile(r"\s*<(!doctype|html|table)\b", re.IGNORECASE)
_JSON = re.compile(r'\s*(\{\s*["}]|\[\s*["\[\]{])')
_EXCELS_HINT = re.compile(r'"?sep=(.)"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
_MARKDOWN_FENCE = re.compile(r"^```\w*(?=\r?$)", re.MULTILINE)
_MARKDOWN_RULE = re.compile(r"^[ |:]*---[ |:-]*(?=\r?$)", re.MULTILINE)
# Excel's "Unicode text", and what its plain "CSV" means around the world. A short list cannot
# tell the Central European code page from the Western one, so that is left out.
_ENCODINGS = ("utf-16", "utf-32", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256")
_ENCODINGS_OF_ASIA = ("cp874", "cp932", "cp949", "gb18030", "big5")

type Cells = list[str]


class Sheet(NamedTuple):
    rows: list[Cells]
    name: str = ""
    delimiter: str = "\t"
    first_row: int = 1
    notes: tuple[str, ...] = ()


def open_sheets(data: bytes, count_headings: Callable[[Cells], int]) -> list[Sheet]:
    """Text is split by whichever delimiter uncovers the most headings."""
    check_size(data)
    if data.startswith(b"PK\x03\x04"):
        from lab.spreadsheets.workbooks import read_workbook

        return [Sheet(rows, name) for name, rows in read_workbook(data).items()]
    if data.startswith(_OTHER_FILES):
        raise unreadable()
    text, notes = _decoded(data)
    if "\0" in text or _WEB_PAGE.match(text):
        raise unreadable()
    text = _MARKDOWN_FENCE.sub("", text)
    sheet = _from_json(text) if _JSON.match(text) else _from_text(text, count_headings)
    return [sheet._replace(notes=notes)]


def first_bytes(path: Path) -> bytes:
    """Reads no more than it takes to see that a file is too large."""
    with path.open("rb") as file:
        return file.read(MOST_BYTES + 1)


def check_size(data: bytes | bytearray) -> None:
    if len(data) > MOST_BYTES:
        raise UserError(f"it is over {MOST_BYTES // 1_000_000} MB; keep only the list")


def unreadable() -> UserError:
    return UserError(
        "it is not a CSV, text, JSON or .xlsx file, or it is damaged or has a password; "
        'save it as .xlsx or "CSV UTF-8"'
    )


def within_limits(rows: Iterable[Cells], room: int = MOST_ROWS) -> list[Cells]:
    """The rows, each without the empty cells at its end."""
    kept: list[Cells] = []
    for cells in rows:
        while cells and not cells[-1].strip():
            cells.pop()
        if len(cells) > MOST_COLUMNS:
            raise UserError(
                f"row {len(kept) + 1} has over {MOST_COLUMNS} columns; put each item on its own row"
            )
        if len(kept) == room:
            raise UserError(f"it has over {MOST_ROWS} rows; keep only the list")
        kept.append(cells)
    return kept


def as_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)


def _decoded(data: bytes) -> tuple[str, tuple[str, ...]]:
    try:
        return data.decode("utf-8-sig"), ()
    except UnicodeDecodeError:
        import chardet

    guess = chardet.detect(data, include_encodings=(*_ENCODINGS, *_ENCODINGS_OF_ASIA))
    encoding = guess["encoding"] or "utf-8"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        raise unreadable() from None
    note = f'It was read as {encoding} text. If any letter looks wrong, save it as "CSV UTF-8".'
    return text, () if encoding.lower().startswith("utf") else (note,)


def _from_text(text: str, count_headings: Callable[[Cells], int]) -> Sheet:
    def fit(delimiter: str) -> tuple[int, int, int]:
        top = [cells[: MOST_COLUMNS + 1] for cells in islice(_split(text, delimiter), TOP_ROWS)]
        headed = [(count, len(cells)) for cells in top if (count := count_headings(cells))]
        splits = any(sum(map(bool, cells)) > 1 for cells in top)
        # Between equals, a tab parts columns more surely than a comma, and a bar is just text.
        sureness = {"\t": 3 * splits, ";": 2 * splits, ",": 1, "|": 0}[delimiter]
        return *max(headed, default=(0, 0)), sureness

    if hint := _EXCELS_HINT.match(text):
        text = text[hint.end() :]
    delimiter = hint[1] if hint and hint[1] in _DELIMITERS else max(_DELIMITERS, key=fit)
    if delimiter == "|":
        text = _MARKDOWN_RULE.sub("", text)
    # A quote that is never closed swallows the rest, this empty row too.
    rows = within_limits(_split(text + "\n\n", delimiter), MOST_ROWS + 2)
    if rows[-1]:
        raise UserError(f"row {len(rows)} opens a quote and never closes it; close or remove it")
    return Sheet(rows, delimiter=delimiter)


def _split(text: str, delimiter: str) -> Iterator[Cells]:
    """A comma that is followed by a space may be punctuation, so that space is kept."""
    spaced_quotes = f'{delimiter} "' in text
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=spaced_quotes)
    try:
        yield from reader
    except csv.Error:
        raise UserError(f"row {reader.line_num} is far too long; check its quotes") from None


def _from_json(text: str) -> Sheet:
    try:
        items = json.loads(text)
    except json.JSONDecodeError as error:
        raise UserError(f"line {error.lineno} is not valid JSON ({error.msg}); mend it") from None
    except RecursionError, ValueError:
        raise unreadable() from None
    while isinstance(items, dict):
        inside = [each for each in items.values() if each and isinstance(each, list | dict)]
        if len(inside) != 1:
            raise UserError(f"its JSON holds {len(inside)} lists; keep exactly one")
        [items] = inside

    if not any(isinstance(item, dict) for item in items):
        rows = (item if isinstance(item, list) else [item] for item in items)
        return Sheet(within_limits(_json_cells(row, at) for at, row in enumerate(rows, start=1)))
    for number, item in enumerate(items, start=1):
        if not isinstance(item, dict | None):
            raise UserError(f"row {number} is not a JSON object, as others are; make it one")
    headings = list({key: None for item in items for key in item or ()})
    records = (
        _json_cells([item.get(key) for key in headings], number) if item else []
        for number, item in enumerate(items, start=1)
    )
    return Sheet(within_limits([headings]) + within_limits(records), first_row=0)


def _json_cells(values: list[Any], number: int) -> Cells:
    cells = [value if isinstance(value, list) else [value] for value in values]
    if any(isinstance(part, list | dict) for parts in cells for part in parts):
        raise UserError(f"row {number} has a JSON object or list inside a value; make it text")
    return ["|".join(map(as_text, parts)) for parts in cells]
