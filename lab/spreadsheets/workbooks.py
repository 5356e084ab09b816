"""Reads .xlsx. openpyxl is slow to import, so this is imported only for a file that needs it."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from openpyxl import load_workbook
from openpyxl.cell.read_only import EMPTY_CELL

from game_rules.errors import UserError
from game_rules.text.catalogue import Phrase
from lab.spreadsheets import sheets
from lab.spreadsheets.sheets import Cells

MOST_UNPACKED_BYTES = 10_000_000
_MOST_PARTS = 500


def read_workbook(data: bytes) -> dict[str, list[Cells]]:
    """The rows of each visible sheet."""
    found: dict[str, list[Cells]] = {}
    room = sheets.MOST_ROWS
    try:
        with warnings.catch_warnings(action="ignore"):  # They are about styles and the like.
            package = _unpacked(data)
            results, typed = (
                load_workbook(io.BytesIO(package), read_only=True, data_only=calculated).worksheets
                for calculated in (True, False)
            )
            for sheet, as_typed in zip(results, typed, strict=True):
                if sheet.sheet_state == "visible":
                    found[sheet.title] = sheets.within_limits(_rows(sheet, as_typed), room)
                    room -= len(found[sheet.title])
    except UserError:
        raise
    except Exception:  # A damaged workbook raises errors of every kind.
        raise sheets.unreadable() from None
    return found


def _unpacked(data: bytes) -> bytes:
    """The same archive with no compression, and no part longer than it claimed to be."""
    plain = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(plain, "w") as copy:
        parts = packed.infolist()
        if len(parts) > _MOST_PARTS or sum(p.file_size for p in parts) > MOST_UNPACKED_BYTES:
            megabytes = MOST_UNPACKED_BYTES // 1_000_000
            raise UserError(Phrase("file.unpacks_large", megabytes=megabytes, parts=_MOST_PARTS))
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise sheets.unreadable()
            with packed.open(part) as content:
                copy.writestr(part.filename, content.read(part.file_size))
    return plain.getvalue()


def _rows(sheet: Any, as_typed: Any) -> Iterator[Cells]:
    """A formula gives its saved result or, if it was never calculated, its own text."""
    for each in (sheet, as_typed):
        each.reset_dimensions()  # Some programs state too few rows.
    rows = (each.iter_rows(max_col=sheets.MOST_COLUMNS) for each in (sheet, as_typed))
    for results, typed in zip(*rows, strict=True):
        if all(cell is EMPTY_CELL for cell in typed):
            yield []
        else:
            yield [
                sheets.as_text(
                    source.value if cell.value is None and cell.data_type == "n" else cell.value
                )
                for cell, source in zip(results, typed, strict=True)
            ]
