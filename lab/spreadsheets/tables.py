"""Reads a list or table as people save it, and writes one that reads back the same.

Whatever is ambiguous is refused, and whatever is left out or guessed is told in a note. A refusal
is a `UserError` that is worded to follow "Cannot use FILE: ".
"""

import csv
import io
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from game_rules.errors import UserError
from game_rules.text.folding import squash, tidy
from lab.spreadsheets.plain_lists import looks_like_title, plain_items, several_columns
from lab.spreadsheets.sheets import TOP_ROWS, Cells, Sheet, open_sheets

type Columns = Mapping[str, tuple[str, ...]]
"""Each column, with the headings that it goes by, the likeliest first."""

_LONGEST_HEADING = 60
_MOST_NOTES = 10
_FEWEST_ON_ONE_LINE = 3  # Two may be "Surname, First".
_ASIDE = re.compile(r"(?<=\w)\s*\(.*\)\s*$")  # As in "Team (optional)".
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_SPREADSHEET_ERROR = re.compile(r"#(N/A|NAME\?|(REF|VALUE|DIV/0|NUM|NULL|SPILL)!)")


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    """As a spreadsheet shows it, so that a message can point there."""
    cells: dict[str, str]
    """Only those that are not empty."""


@dataclass(frozen=True, slots=True)
class Table:
    rows: list[Row]
    notes: list[str] = field(default_factory=list)
    loose_commas: list[int] = field(default_factory=list)
    """The rows of a plain list whose comma or semicolon may be punctuation, or part columns."""
    headed: bool = True
    on_one_line: bool = False
    """The whole list was one line, and each of its items has become a row."""


def read_table(data: bytes, columns: Columns) -> list[Row]:
    """The rows of a file, keyed by column.

    The first of `columns` is required: its heading marks the header row, and a file with no header
    is a plain list of it, an item on each line.
    """
    return without_loose_commas(parse_table(data, columns), columns).rows


def parse_table(data: bytes, columns: Columns, marked_by: Collection[str] = ()) -> Table:
    """As `read_table`, with notes. A heading of any column in `marked_by` marks the header."""
    headings = _Headings(columns, marked_by or [next(iter(columns))])
    filled = [sheet for sheet in open_sheets(data, headings.count) if any(sheet.rows)]
    lists = [sheet for sheet in filled if headings.find_row(sheet) is not None] or filled
    if not lists:
        return Table([])
    if len(lists) > 1:
        raise UserError(
            f'sheets "{lists[0].name}" and "{lists[1].name}" could each be the list; '
            "copy and paste the one you want"
        )
    table = _read_sheet(lists[0], headings)
    notes = [*lists[0].notes, *table.notes]
    if len(filled) > 1:
        notes.insert(0, f'Only the sheet "{lists[0].name}" was read.')
    return replace(table, notes=abridged(notes))


def without_loose_commas(table: Table, columns: Columns) -> Table:
    """A comma here and there is punctuation. In most rows, it is a column with no heading."""
    if 2 * len(table.loose_commas) > len(table.rows):
        raise several_columns(table.loose_commas[0], next(iter(columns)), headed=table.headed)
    return table


def typed_rows(records: Iterable[Mapping[str, str | None]]) -> list[Row]:
    """Rows from a form, tidied as a file's are."""
    rows = (
        Row(number, {name: text for name, cell in record.items() if (text := tidy(cell or ""))})
        for number, record in enumerate(records, start=1)
    )
    return [row for row in rows if row.cells]


def write_table(headings: Iterable[str], rows: Iterable[Sequence[str]]) -> bytes:
    """CSV that Excel opens as UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(headings)
    writer.writerows(map(never_a_formula, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def never_a_formula(text: str) -> str:
    """An apostrophe stops a spreadsheet from running a CSV's cell. Reading takes it off again."""
    return f"'{text}" if _FORMULA.match(text) else text


def abridged(notes: list[str]) -> list[str]:
    if len(notes) <= _MOST_NOTES + 1:
        return notes
    return [*notes[:_MOST_NOTES], f"There are {len(notes) - _MOST_NOTES} more notes like these."]


@contextmanager
def blaming(source: str) -> Iterator[None]:
    """Makes a whole sentence of a refusal."""
    try:
        yield
    except UserError as cause:
        raise UserError(f"Cannot use {source}: {cause}.") from None


class _Headings:
    def __init__(self, columns: Columns, marked_by: Collection[str]) -> None:
        self.first_column = next(iter(columns))
        self.marked_by = marked_by
        self._known = {
            squash(heading): (name, rank)
            for name, headings in columns.items()
            for rank, heading in enumerate(headings)
        }

    def count(self, cells: Cells) -> int:
        """How many columns a row names, if it is a header."""
        names = {name for _, _, name in self._matches(cells)}
        return 0 if names.isdisjoint(self.marked_by) else len(names)

    def find_row(self, sheet: Sheet) -> int | None:
        """The fullest header, since a title may hold a heading too: "Name: Class 7B"."""
        counts = [self.count(cells) for cells in sheet.rows[:TOP_ROWS]]
        return counts.index(max(counts)) if any(counts) else None

    def is_other_column(self, cells: Cells) -> bool:
        """Only by its usual heading, since "level" or "house" may well be an item."""
        return len(cells) == 1 and any(
            rank == 0 and name not in self.marked_by for rank, _, name in self._matches(cells)
        )

    def places(self, header: Cells, number: int) -> dict[str, int]:
        best: dict[str, tuple[int, int]] = {}
        for rank, place, name in sorted(self._matches(header)):
            if name in best and best[name][0] == rank:
                raise UserError(
                    f'row {number} has two columns headed "{tidy(header[place])}"; keep one'
                )
            best.setdefault(name, (rank, place))
        return {name: place for name, (_, place) in best.items()}

    def _matches(self, cells: Cells) -> Iterator[tuple[int, int, str]]:
        for place, cell in enumerate(cells):
            if len(cell) <= _LONGEST_HEADING:
                known = self._known.get(squash(cell)) or self._known.get(
                    squash(_ASIDE.sub("", cell))
                )
                if known:
                    yield known[1], place, known[0]


def _read_sheet(sheet: Sheet, headings: _Headings) -> Table:
    rows = {number: cells for number, cells in enumerate(sheet.rows, sheet.first_row) if cells}
    if (index := headings.find_row(sheet)) is None:
        first = next(iter(rows))
        if not sheet.first_row:
            raise UserError(f'no JSON object has the key "{headings.first_column}"; add it')
        if headings.is_other_column(rows[first]):
            raise UserError(
                f'row {first} has a heading, but not "{headings.first_column}"; add that column'
            )
        if len(rows) == 1 and sum(map(bool, map(tidy, rows[first]))) >= _FEWEST_ON_ONE_LINE:
            return _one_line(rows[first], first, headings.first_column)
        return _plain_list(rows, sheet.delimiter, headings.first_column, headed=False)

    at, header = index + sheet.first_row, sheet.rows[index]
    places = headings.places(header, at)
    above = [number for number in rows if number < at]
    body = {number: cells for number, cells in rows.items() if number > at}
    before = rows.get(at - 1, [])
    in_a_list = len(before) == len(header) and not looks_like_title(before[0])
    if above and len(places) == 1 and (in_a_list or not body):
        raise UserError(
            f'row {at}, "{tidy(header[min(places.values())])}", could be a heading or an item; '
            f'make "{headings.first_column}" the first row'
        )
    notes = [f"The rows above the headings in row {at} were left out."] if above else []
    if len(header) > 1:
        used = places.values()
        if unused := [tidy(cell) for p, cell in enumerate(header) if p not in used and tidy(cell)]:
            notes.append(f"These columns were left out: {', '.join(unused)}.")
        return Table(list(_under_header(body, header, places, headings.marked_by)), notes)

    table = _plain_list(body, sheet.delimiter, next(iter(places)), headed=True)
    return replace(table, notes=notes + table.notes)


def _one_line(cells: Cells, number: int, column: str) -> Table:
    texts = filter(None, (_text(cell, number, one_line=True) for cell in cells))
    rows = [Row(place, {column: text}) for place, text in enumerate(texts, start=1)]
    note = f"The one line was read as a list of {len(rows)}."
    return Table(rows, [note], headed=False, on_one_line=True)


def _plain_list(rows: Mapping[int, Cells], delimiter: str, column: str, *, headed: bool) -> Table:
    items, notes = plain_items(rows, delimiter, column, headed=headed)
    texts = {number: _text(item, number, one_line=True) for number, item in items.items()}
    return Table(
        [Row(number, {column: text}) for number, text in texts.items() if text],
        notes,
        [
            n
            for n, text in texts.items()
            if set(text) & {",", ";"} and (len(rows[n]) > 1 or not headed)
        ],
        headed,
    )


def _under_header(
    rows: Mapping[int, Cells], header: Cells, places: Mapping[str, int], keys: Collection[str]
) -> Iterator[Row]:
    for number, cells in rows.items():
        if len(cells) > len(header):
            raise several_columns(number, "", headed=True)
        if cells == header:  # It is repeated on each page of a printed register.
            continue
        texts = {
            name: _text(cells[place], number, one_line=name in keys)
            for name, place in places.items()
            if place < len(cells)
        }
        if named := {name: text for name, text in texts.items() if text}:
            yield Row(number, named)


def _text(cell: str, number: int, *, one_line: bool) -> str:
    lines = [text for line in cell.splitlines() if (text := tidy(line))]
    if one_line and len(lines) > 1:
        raise UserError(
            f"row {number} has several lines in one cell; check its quotes, or give each a row"
        )
    text = ", ".join(lines)
    if _SPREADSHEET_ERROR.fullmatch(text):
        raise UserError(f"row {number} holds the spreadsheet error {text}; mend that cell")
    return text.removeprefix("'") if _FORMULA.match(text) else text
