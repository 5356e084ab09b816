"""What is known of the files that schools have. `layouts.toml` holds all of it."""

import re
import tomllib
from collections import defaultdict
from functools import cache
from importlib.resources import files
from typing import Annotated

from pydantic import BeforeValidator

from game_rules.model import Model
from game_rules.text.folding import squash
from lab.spreadsheets.headings import Headings, spellings
from lab.spreadsheets.sheets import Cells

_LONGEST_TITLE = 200

UNUSED = ""
"""The meaning of a column that is not read."""

type Several = Annotated[
    list[str], BeforeValidator(lambda text: re.split(r"\s+\|\s+", text.strip()))
]


class Layout(Model):
    """A row of the table. One with no `signs` adds to what is known of every file of its kind."""

    name: str
    signs: Several = []
    """The headings that a file must all have for the rest of this to apply."""
    columns: dict[str, Several] = {}
    """The headings for each meaning. With `signs` all are read, and without only the likeliest."""
    unused: Several = []
    """Headings that are not read, but help to show which row holds the headings."""
    never_alone: Several = []
    """Headings that may be ordinary items in a list of one column."""
    fillers: Several = []
    """Words that may be added to a heading without changing its meaning."""
    titles: Several = []
    """Patterns for the words that give away a title, a total or a footer."""
    leaves_out: dict[str, str] = {}
    """By heading, a pattern for the cell of a row that is not an item."""
    repeats: bool = False
    """An item may have several rows."""
    trusted: bool = False
    """Every row under the headings is an item, however it looks."""


class Layouts:
    """The layouts of one kind of list."""

    def __init__(self, rows: list[Layout]) -> None:
        self._rows = rows
        columns: dict[str, list[str]] = defaultdict(list)
        for row in self.of([]):
            for meaning, headings in (row.columns | {UNUSED: row.unused}).items():
                columns[meaning] += headings
        self.headings = Headings(columns, [word for row in rows for word in row.fillers])
        self.never_alone = {heading for row in rows for heading in row.never_alone}
        self._ordinary = set(map(squash, self.never_alone))
        titles = "|".join(pattern for row in rows for pattern in row.titles) or "(?!)"
        self._title = re.compile(rf"^#+ |^.*:$|(?<!\w)(?:{titles})(?![\w'’])", re.IGNORECASE)

    def of(self, header: Cells) -> list[Layout]:
        """Those that apply to a file with these headings."""
        spelt = {each for cell in header for each in spellings(cell)}
        return [row for row in self._rows if all(squash(sign) in spelt for sign in row.signs)]

    def meanings(self, header: Cells) -> list[str]:
        """For each cell of a heading row."""
        places = self.headings.places(header)
        found = {place: meaning for meaning, place in places.items()}
        for row in self.of(header):
            for meaning, headings in row.columns.items() if row.signs else ():
                more = {at: meaning for each in headings for at in columns_headed(each, header)}
                found = more | found
        return [found.get(place, UNUSED) for place in range(len(header))]

    def is_ordinary(self, cell: str) -> bool:
        return not self._ordinary.isdisjoint(spellings(cell))

    def is_title(self, text: str) -> bool:
        """It has a word of a title somewhere, as Franz List does too."""
        return bool(self._title.search(text[:_LONGEST_TITLE]))

    def opens_like_a_title(self, text: str) -> bool:
        return bool(self._title.match(text[:_LONGEST_TITLE]))


def columns_headed(heading: str, header: Cells) -> list[int]:
    wanted = squash(heading)
    return [place for place, cell in enumerate(header) if wanted in spellings(cell)]


@cache
def layouts_of(kind: str) -> Layouts:
    table = tomllib.loads(files(__package__).joinpath("layouts.toml").read_text("utf-8"))
    return Layouts([Layout.model_validate(row) for row in table[kind]])
