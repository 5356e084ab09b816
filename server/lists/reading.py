"""Reads a table as a list, by what the teacher has picked, and says what becomes of each row."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from game_rules.errors import UserError
from game_rules.model import Model
from game_rules.text.catalogue import Phrase
from game_rules.text.folding import tidy
from lab.spreadsheets.sheets import Cells
from lab.spreadsheets.tables import cell_text
from server.lists.doubts import doubts
from server.lists.kind import Candidate, Kind
from server.lists.layouts import UNUSED
from server.lists.markers import without_markers
from server.lists.opening import Table, filled

type RowState = Literal["used", "doubtful", "faulty", "unticked"]
"""A doubtful row is left out until it is ticked. A faulty one must be mended or unticked."""


class Picks(Model):
    columns: list[str] | None = None
    """What each column means, and empty if it is not read. Null to go by the headings."""
    ticks: dict[int, bool] = {}
    """The rows that the teacher has ticked in or out, by number."""


class Outcome[Item](NamedTuple):
    number: int
    item: Item
    state: RowState
    why: Phrase | None = None


@dataclass(frozen=True)
class Reading[Item]:
    columns: list[str]
    rows: list[Outcome[Item]]
    stated: dict[str, Any]
    """The settings that the file itself gives."""
    problem: Phrase | None
    """What is wrong with the list as a whole."""

    @property
    def items(self) -> list[Item]:
        return _used(self.rows)


def read_table[Item: Model](
    kind: Kind[Item], table: Table, picks: Picks, *, by_looks: bool = True
) -> Reading[Item]:
    rows = {number: cells for number, cells in enumerate(table.rows, start=1) if filled(cells)}
    header = rows.pop(table.heading_row, [])
    width = max(map(len, table.rows), default=0)
    if width == 1:
        rows |= without_markers({n: cells for n, cells in rows.items() if n > table.heading_row})
    chosen = _likely_columns(kind, header, rows) if picks.columns is None else picks.columns
    columns = [
        each if each in kind.meanings else UNUSED for each in [*chosen, *[""] * width][:width]
    ]
    if set(columns).isdisjoint(kind.main_columns):
        return Reading(columns, [], {}, Phrase(f"{kind.id}.{'which_column' if rows else 'none'}"))

    records = {number: _by_meaning(cells, columns) for number, cells in rows.items()}
    stated = {
        meaning: text
        for cells in reversed(records.values())
        for meaning, text in cells.items()
        if meaning not in kind.columns
    }
    try:
        kind = kind.with_settings(stated)
    except UserError as error:
        return Reading(columns, [], {}, error.args[0])
    candidates = _candidates(kind, records.items())
    drops_repeats = kind.drops_repeats or any(each.repeats for each in kind.layouts.of(header))
    doubted = doubts(kind, table, columns, candidates, by_looks=by_looks)
    outcomes = _outcomes(kind, candidates, doubted, picks.ticks, drops_repeats=drops_repeats)
    settings = kind.settings.model_dump(include=set(stated))
    return Reading(columns, outcomes, settings, kind.list_fault(_used(outcomes)))


def checked[Item: Model](kind: Kind[Item], typed: Iterable[Mapping[str, str | None]]) -> list[Item]:
    """Rows from the editor, tidied as a file's are. The teacher has seen them: none is doubted."""
    records = ({k: text for k, cell in row.items() if (text := tidy(cell or ""))} for row in typed)
    candidates = _candidates(kind, enumerate(records, start=1))
    outcomes = _outcomes(kind, candidates, {}, {}, drops_repeats=kind.drops_repeats)
    if problem := first_fault(outcomes) or kind.list_fault(_used(outcomes)):
        raise UserError(problem)
    return _used(outcomes)


def first_fault(rows: Iterable[Outcome[Any]]) -> Phrase | None:
    faults = (row for row in rows if row.state == "faulty")
    return next((Phrase("import.fault", row=row.number, why=row.why) for row in faults), None)


def _likely_columns(kind: Kind[Any], header: Cells, rows: Mapping[int, Cells]) -> list[str]:
    """Nothing, where only the teacher can know."""
    if header:
        meanings = kind.layouts.meanings(header)
        return [] if kind.misses_a_column(meanings) else meanings
    width = max(map(len, rows.values()), default=0)
    columns = [[cells[at] for cells in rows.values() if cells[at:]] for at in range(width)]
    used = [at for at, cells in enumerate(columns) if filled(cells)]
    worded = [at for at in used if 2 * sum(map(_is_words, columns[at])) > len(filled(columns[at]))]
    meant = used if len(used) == 1 else worded
    if len(meant) != len(kind.unheaded_columns):
        return []
    by_place = dict(zip(meant, kind.unheaded_columns, strict=True))
    return [by_place.get(at, UNUSED) for at in range(width)]


def _is_words(cell: str) -> bool:
    """And not a number, a date, a bullet or an address."""
    return "@" not in cell and any(map(str.isalpha, cell))


def _by_meaning(cells: Cells, columns: Sequence[str]) -> dict[str, str]:
    """Columns with one meaning are joined, as the lines of one cell are."""
    found: dict[str, str] = {}
    for meaning, cell in zip(columns, cells, strict=False):
        if meaning and (text := cell_text(cell)):
            found[meaning] = f"{found[meaning]}, {text}" if meaning in found else text
    return found


def _candidates[Item: Model](
    kind: Kind[Item], records: Iterable[tuple[int, dict[str, str]]]
) -> list[Candidate[Item]]:
    return [
        Candidate(number, cells, kind.item(cells))
        for number, cells in records
        if not cells.keys().isdisjoint(kind.columns)
    ]


def _outcomes[Item: Model](
    kind: Kind[Item],
    candidates: Iterable[Candidate[Item]],
    doubted: Mapping[int, Phrase],
    ticks: Mapping[int, bool],
    *,
    drops_repeats: bool,
) -> list[Outcome[Item]]:
    first_rows: dict[object, int] = {}

    def outcome(number: int, item: Item) -> tuple[RowState, Phrase | None]:
        ticked = ticks.get(number)
        if ticked is False:
            return "unticked", None
        if number in doubted and not ticked:
            return "doubtful", doubted[number]
        if fault := kind.fault(item):
            return "faulty", fault
        if (first := first_rows.setdefault(kind.key(item), number)) == number:
            return "used", None
        state: RowState = "doubtful" if drops_repeats and not ticked else "faulty"
        return state, Phrase(f"{kind.id}.repeat", row=first)

    return [Outcome(number, item, *outcome(number, item)) for number, _, item in candidates]


def _used[Item](rows: Iterable[Outcome[Item]]) -> list[Item]:
    return [row.item for row in rows if row.state == "used"]
