"""The JSON bodies of these routes, from which the page's types are generated."""

from typing import Any

from game_rules.lesson.class_list import WrittenPupil
from game_rules.model import Model
from game_rules.prompts import Judging
from server.lists.opening import FileOptions, Table
from server.lists.prompt_files import WrittenPrompt
from server.lists.reading import Picks, RowState


class ListSummary(Model):
    id: str
    name: str
    size: int
    bundled: bool = False
    """It came with Handplay, so deleting it brings the original back."""
    problem: str | None = None
    """Why its file cannot be used."""


class ClassDraft(Model):
    name: str = ""
    rows: list[WrittenPupil]


class BankDraft(Model):
    name: str = ""
    rows: list[WrittenPrompt]
    settings: Judging = Judging()


class ReadTable(Model):
    table: Table
    picks: Picks = Picks()
    settings: dict[str, Any] = {}
    """They hold unless the table states its own."""
    replaces: str | None = None
    """The id of a kept list."""


class ImportedRow(Model):
    number: int
    item: dict[str, Any]
    """A row of the kind's draft."""
    state: RowState
    why: str | None


class ImportResult(Model):
    columns: list[str]
    rows: list[ImportedRow]
    """Without the headings, and the rows that have nothing in the columns that are read."""
    settings: dict[str, Any]
    """Those that the table states."""
    notes: list[str]
    problem: str | None


class ChooseClass(Model):
    id: str | None


BODIES: tuple[type[Model], ...] = (
    ListSummary,
    ClassDraft,
    BankDraft,
    FileOptions,
    ReadTable,
    ImportResult,
    ChooseClass,
)
