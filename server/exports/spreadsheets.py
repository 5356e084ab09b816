"""CSV and XLSX, in which no text can be run as a formula."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import count
from operator import itemgetter
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any

from game_rules.errors import UserError
from game_rules.history.formats import Cell, Row, Sheet
from game_rules.history.lessons import LoggedGame, LoggedLesson
from game_rules.lesson.roster import TEAM_NAMES
from game_rules.text.catalogue import Phrase
from lab.spreadsheets.tables import never_a_formula
from server.exports.lessons import HISTORIES, local_time
from server.exports.round_log import COLUMNS, round_log

_BYTE_ORDER_MARK = "\ufeff"  # Without it, Excel reads UTF-8 as the local code page.
_LINE_END = "\r\n"
_SHEET_ROWS = 1_048_576
_CHUNK_BYTES = 64 * 1024


class _Echo:
    """Lets `csv.writer` return each line rather than write it."""

    def write(self, line: str) -> str:
        return line


class _Fields(dict[Cell, str]):
    """Each cell as CSV has it. Most repeat, so looking them up is much faster than writing them."""

    _line = staticmethod(csv.writer(_Echo(), lineterminator=_LINE_END).writerow)

    def __missing__(self, value: Cell) -> str:
        if isinstance(value, str):
            self[value] = self._line([never_a_formula(value)]).removesuffix(_LINE_END)
            return self[value]
        text = str(value).lower()
        if type(value) is int and value > 1:  # As keys, True and 1 are the same.
            self[value] = text
        return text


def csv_log(lessons: Iterable[LoggedLesson]) -> Iterator[bytes]:
    yield f"{_BYTE_ORDER_MARK}{','.join(COLUMNS)}{_LINE_END}".encode()
    for lesson in lessons:
        fields = _Fields({None: "", "": ""})
        lines = [",".join(itemgetter(*row)(fields)) + _LINE_END for row in round_log(lesson)]
        yield "".join(lines).encode()


def _of_game(lesson: LoggedLesson, game: LoggedGame) -> Row:
    return lesson.code, lesson.opened, lesson.class_name, lesson.simulated, game.number, game.game


def _summary(lesson: LoggedLesson) -> Iterator[Row]:
    for game in lesson.games:
        for place, points, team, _ in game.team_standings:
            yield *_of_game(lesson, game), TEAM_NAMES[team], points, place, game.rounds_played


def _pupils(lesson: LoggedLesson) -> Iterator[Row]:
    for game in lesson.games:
        for place, points, team, seat_id in game.seat_standings:
            seat = lesson.roster.seats[seat_id or 0]
            for name, pupil_id in zip(seat.names, lesson.pupil_ids(seat), strict=True):
                yield *_of_game(lesson, game), TEAM_NAMES[team], name, points, place, pupil_id


_GAME = ("room", "time", "class", "simulated", "game_number", "game", "team")
SHEETS = {
    "summary": Sheet((*_GAME, "points", "place", "rounds"), _summary),
    "pupils": Sheet((*_GAME, "player", "points", "place", "pupil_id"), _pupils),
    "rounds": Sheet(COLUMNS, round_log),
    **{name: sheet for game in HISTORIES for name, sheet in game.sheets.items()},
}


def workbook(lessons: Iterable[LoggedLesson]) -> Iterator[bytes]:
    from xlsxwriter import Workbook  # type: ignore[import-untyped]

    with TemporaryDirectory() as scratch, TemporaryFile() as file:
        options = {"constant_memory": True, "tmpdir": scratch, "use_zip64": True}
        with Workbook(file, options) as book:
            writers = [(_SheetWriter(book, name, s.columns), s.rows) for name, s in SHEETS.items()]
            for lesson in lessons:
                for writer, rows in writers:
                    writer.extend(rows(lesson))
        file.seek(0)
        yield from iter(partial(file.read, _CHUNK_BYTES), b"")


class _SheetWriter:
    def __init__(self, book: Any, name: str, columns: Sequence[str]) -> None:
        self._sheet = sheet = book.add_worksheet(name)
        self._columns = columns
        self._numbers = count(1)
        self._time_format = book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"})
        sheet.freeze_panes(1, 0)
        for place, column in enumerate(columns):
            roomy = column in ("time", "player", "prompt", "guess", "pupil_id")
            sheet.set_column(place, place, 20 if roomy else max(12, len(column) + 3))
        sheet.write_row(0, 0, columns, book.add_format({"bold": True, "bottom": 1}))

    def extend(self, rows: Iterable[Row]) -> None:
        for row, number in zip(rows, self._numbers, strict=False):
            if number >= _SHEET_ROWS:
                raise UserError(Phrase("history.sheet_full"))
            for place, value in enumerate(row):
                if value is not None:
                    self._write(number, place, value)

    def _write(self, number: int, place: int, value: Cell) -> None:
        if not isinstance(value, str):
            self._sheet.write(number, place, value)
        elif self._columns[place] == "time":
            local = local_time(value).replace(tzinfo=None)
            self._sheet.write_datetime(number, place, local, self._time_format)
        elif value.startswith("<r>") and value.endswith("</r>"):
            # XlsxWriter takes this for its own rich text, and would not escape it.
            self._sheet.write_rich_string(number, place, value[0], value[1], value[2:])
        else:
            self._sheet.write_string(number, place, value)
