"""Makes one name, as it is said, out of whichever columns a register has for it."""

import re
import unicodedata
from collections.abc import Mapping
from typing import NamedTuple

from game_rules.text.folding import squash, tidy, words

_SUFFIXES = ("jr", "sr", "ii", "iii", "iv")
_ADDRESS_OR_REMARK = re.compile(
    r"\s(?:- )?[<(\[]?[^\s@]{1,64}@[^\s@]{1,99}$|<[^\s<>@]{1,64}@[^\s<>]{1,99}>$"
    r"|^[^\s@]{1,64}@[^\s@]{1,99}\s|\*$"
    r"|\s\((?:guest|external|unverified)\)$",  # Teams adds these.
    re.IGNORECASE,
)


class Name(NamedTuple):
    first: str
    last: str
    in_two_columns: bool = False
    surname_was_first: bool = False

    def __str__(self) -> str:
        initials = (
            unicodedata.east_asian_width(half[:1] or " ") for half in (self.first, self.last)
        )
        if self.in_two_columns and set(initials) == {"W"}:  # Chinese, Japanese or Korean.
            return f"{self.last} {self.first}"
        return f"{self.first} {self.last}".strip()


def name_in(cells: Mapping[str, str]) -> Name:
    """A preferred half is used wherever there is one."""
    legal = _legal_name(cells)
    first = _half(cells, "preferred_first_name") or legal.first
    last = _half(cells, "preferred_last_name") or legal.last
    if first != legal.first and last:
        if " " in first and last == legal.last and str(legal).startswith(f"{first} "):
            last = str(legal).removeprefix(f"{first} ")  # Mary Ann Li is known as Mary Ann.
        first = first.removesuffix(f" {last}")  # A "preferred name" may be a whole one.
    in_two_columns = legal.in_two_columns or bool(first and last and "name" not in cells)
    return Name(first, last, in_two_columns, legal.surname_was_first)


def _legal_name(cells: Mapping[str, str]) -> Name:
    whole, changed = _ADDRESS_OR_REMARK.subn("", cells.get("name", ""))
    whole = whole.strip("\"' ,") if changed else whole
    first, last = _half(cells, "first_name"), _half(cells, "last_name")
    if (first and last) or not whole:
        return Name(first, last, in_two_columns=bool(first and last))
    # Beside a column for one half of a name, "Name" is the other half or else the whole.
    if (first or last) and not set(words(first + last)) <= set(words(whole)):
        return Name(first or whole, last or whole, in_two_columns=True)
    halved = bool(first or last)
    surname, _, given = whole.partition(",")
    if squash(surname) and squash(given) not in ("", *_SUFFIXES) and "," not in given:
        return Name(given.strip(), surname.strip(), halved, surname_was_first=True)
    first, _, last = whole.partition(" ")
    return Name(first, last, halved)


def _half(cells: Mapping[str, str], column: str) -> str:
    return tidy(cells.get(column, "").replace(",", " "))
