"""What the importer needs to know about a kind of list.

A new kind is a subclass, its rows in `layouts.toml`, and its sentences in the catalogue.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, Self

from pydantic import ValidationError

from game_rules.errors import UserError
from game_rules.model import Model
from game_rules.text.catalogue import Phrase
from lab.spreadsheets.sheets import Cells
from server.lists.layouts import Layouts, layouts_of


class Candidate[Item](NamedTuple):
    """A row that may be an item."""

    number: int
    cells: dict[str, str]
    """By meaning, and only those that are not empty."""
    item: Item


class Kind[Item: Model, Settings: Model = Any](ABC):
    id: ClassVar[str]
    """It names the kind's layouts, its routes and its sentences."""
    columns: ClassVar[tuple[str, ...]]
    """What a column can mean."""
    main_columns: ClassVar[tuple[str, ...]]
    """An item needs one of these."""
    unheaded_columns: ClassVar[tuple[str, ...]]
    """What the columns of words mean in a file with no headings, if it has just so many."""
    most_items: ClassVar[int]
    drops_repeats: ClassVar[bool]
    """Otherwise a repeat is a fault, which the teacher must mend."""
    any_word_is_an_item: ClassVar[bool]
    """Even one that could be a heading."""

    def __init__(self, settings: Settings) -> None:
        """Settings hold for a whole list. A file may state each in a column of its own."""
        self.settings = settings

    @property
    def layouts(self) -> Layouts:
        return layouts_of(self.id)

    @property
    def meanings(self) -> tuple[str, ...]:
        return *self.columns, *type(self.settings).model_fields

    def with_settings(self, changes: Mapping[str, object]) -> Self:
        try:
            return type(self)(self.settings.model_validate({**dict(self.settings), **changes}))
        except ValidationError as error:
            value = str(error.errors()[0]["input"])[:40]
            raise UserError(Phrase("import.bad_setting", value=value)) from None

    @abstractmethod
    def item(self, cells: Mapping[str, str]) -> Item:
        """Whatever the cells make, even if it has a fault."""

    @abstractmethod
    def label(self, item: Item) -> str:
        """What a teacher knows it by."""

    @abstractmethod
    def key(self, item: Item) -> object:
        """Items repeat each other if this is the same."""

    @abstractmethod
    def fault(self, item: Item) -> Phrase | None:
        """Why it cannot be kept as it is."""

    def list_fault(self, items: Sequence[Item]) -> Phrase | None:
        if not items:
            return Phrase(f"{self.id}.none")
        too_many = Phrase(f"{self.id}.over_limit", limit=self.most_items)
        return too_many if len(items) > self.most_items else None

    def misses_a_column(self, meanings: Sequence[str]) -> bool:
        """Whether to ask the teacher, though the headings gave a main column."""
        return False

    def doubts(
        self, rows: Sequence[Candidate[Item]], *, headed: bool
    ) -> Iterator[tuple[int, Phrase]]:
        """The rows that only this kind can tell are doubtful, and why."""
        yield from ()

    def oddities(self, rows: Sequence[Candidate[Item]]) -> dict[int, Phrase]:
        """Rows that are doubtful at the top or the foot of a list, but not among its items."""
        return {}

    def notes(self, items: Sequence[Item]) -> list[Phrase]:
        return []

    def commas_are_text(self, rows: Sequence[Cells], *, headed: bool) -> bool:
        """In a list with one heading or none. A comma here and there is only punctuation."""
        return 2 * sum(len(cells) > 1 for cells in rows) <= len(rows)
