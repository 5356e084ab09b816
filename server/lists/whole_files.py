"""Reads a list where there is no teacher to ask: on the command line, and in the data folder."""

from collections.abc import Iterator
from typing import NamedTuple

from game_rules.errors import UserError
from game_rules.model import Model
from game_rules.text.catalogue import Phrase
from game_rules.text.folding import tidy
from lab.spreadsheets.tables import blaming
from server.lists.kind import Kind
from server.lists.opening import FileOptions, Table, filled, open_table
from server.lists.reading import Picks, Reading, first_fault, read_table

_LONGEST_QUOTE = 60


class ReadFile[Item: Model, Settings: Model](NamedTuple):
    source: str
    kind: Kind[Item, Settings]
    """With the settings that the file states."""
    table: Table
    reading: Reading[Item]

    @property
    def fault(self) -> Phrase | None:
        """Why the list could not be saved as it is."""
        return first_fault(self.reading.rows) or self.reading.problem

    def sound_items(self) -> list[Item]:
        if self.fault:
            raise self.refusal()
        return self.reading.items

    def refusal(self) -> UserError:
        """Where every row was doubted, the first of them shows why."""
        doubted = None if self.reading.items else next(self.left_out(), None)
        problem = doubted or self.reading.problem or self.fault
        return UserError(Phrase("import.refused", source=self.source, problem=problem))

    def left_out(self) -> Iterator[Phrase]:
        for number, item, _, why in self.reading.rows:
            if why:
                text = self.kind.label(item) or " ".join(filled(self.table.rows[number - 1]))
                yield Phrase(
                    "import.left_out", row=number, text=tidy(text[:_LONGEST_QUOTE]), why=why
                )

    def choices(self) -> Iterator[str]:
        """What the page would show by its controls."""
        table = self.table
        if table.encoding and not table.encoding.startswith("utf"):
            yield f"It was read as {table.encoding} text. If letters look wrong, give --language."
        if len(table.sheets) > 1:
            yield f'Only the sheet "{table.sheet}" was read.'
        header = table.rows[table.heading_row - 1] if table.heading_row else []
        if len(header) == 1 and tidy(header[0]).casefold() not in self.kind.unheaded_columns:
            yield f'Row {table.heading_row}, "{tidy(header[0])}", was read as the heading.'
        columns = zip(header, self.reading.columns, strict=False)
        if unused := filled([tidy(cell) for cell, meaning in columns if not meaning]):
            yield f"These columns were left out: {', '.join(unused)}."


def read_file[Item: Model, Settings: Model](
    kind: Kind[Item, Settings],
    source: str,
    data: bytes,
    language: str | None = None,
    *,
    by_looks: bool = True,
) -> ReadFile[Item, Settings]:
    with blaming(source):
        table = open_table(kind, data, FileOptions(language=language))
    reading = read_table(kind, table, Picks(), by_looks=by_looks)
    return ReadFile(source, kind.with_settings(reading.stated), table, reading)
