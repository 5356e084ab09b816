"""Class lists as a kind of list: how a row makes a pupil, and which rows do not look like one."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from game_rules import limits
from game_rules.lesson.class_list import WrittenPupil
from game_rules.model import Model
from game_rules.text.catalogue import Phrase
from game_rules.text.folding import squash
from lab.spreadsheets.sheets import Cells
from lab.spreadsheets.tables import write_table
from server.lists.kind import Candidate, Kind
from server.lists.layouts import UNUSED
from server.lists.opening import MOST_FILLED_ROWS
from server.lists.pupil_names import Name, name_in
from server.lists.team_labels import is_team, team_key, team_notes

_MOST_WORDS = 8
_DIGIT = re.compile(r"\d")
_LAST_NUMBER = re.compile(r" ?\d{1,3}$")
_NEVER_IN_A_NAME = re.compile(r"[:;|=%<>]|^\*|\S@|,.*,")
_WRONG_CODE_PAGE = re.compile("[¡-©«-³¶¸¹»-¿×÷]")


class Pupils(Kind[WrittenPupil]):
    id = "classes"
    main_columns = (
        "name",
        "first_name",
        "last_name",
        "preferred_first_name",
        "preferred_last_name",
    )
    columns = (*main_columns, "team")
    unheaded_columns = ("name",)
    most_items = limits.PLAYERS
    drops_repeats = False
    any_word_is_an_item = False

    def item(self, cells: Mapping[str, str]) -> WrittenPupil:
        return WrittenPupil(id=cells.get("id"), name=str(name_in(cells)), team=cells.get("team"))

    def label(self, item: WrittenPupil) -> str:
        return item.name

    def key(self, item: WrittenPupil) -> object:
        return squash(item.name)

    def fault(self, item: WrittenPupil) -> Phrase | None:
        if max(len(item.name), len(item.team or "")) > limits.NAME_LENGTH:
            return Phrase("classes.too_long", limit=limits.NAME_LENGTH)
        return None if squash(item.name) else Phrase("classes.missing")

    def list_fault(self, items: Sequence[WrittenPupil]) -> Phrase | None:
        teams = {team_key(pupil.team) for pupil in items if pupil.team}
        too_many = Phrase("classes.too_many_teams", limit=limits.TEAMS)
        return super().list_fault(items) or (too_many if len(teams) > limits.TEAMS else None)

    def notes(self, items: Sequence[WrittenPupil]) -> list[Phrase]:
        return team_notes(items)

    def misses_a_column(self, meanings: Sequence[str]) -> bool:
        """Beside a surname, a column with an unknown heading may hold the first name."""
        return UNUSED in meanings and {"name", "first_name", "preferred_first_name"}.isdisjoint(
            meanings
        )

    def commas_are_text(self, rows: Sequence[Cells], *, headed: bool) -> bool:
        """As in "Surname, First", but not where what follows the comma could be a team."""
        tails = [",".join(cells[1:]) for cells in rows if len(cells) > 1]
        return super().commas_are_text(rows, headed=headed) or (
            (headed or all(tail.startswith(" ") for tail in tails))
            and not any("," in tail or is_team(tail) for tail in tails)
            and 2 * len(set(map(squash, tails))) > len(tails)
        )

    def doubts(
        self, rows: Sequence[Candidate[WrittenPupil]], *, headed: bool
    ) -> Iterator[tuple[int, Phrase]]:
        names = [name_in(row.cells) for row in rows]
        halved = any(name.in_two_columns for name in names)
        numbers = {row.number for row in rows}
        few_numbered = 2 * sum(bool(_DIGIT.search(row.item.name)) for row in rows) <= len(rows)
        stems = Counter(_LAST_NUMBER.sub("", row.item.name) for row in rows)
        for (number, _, pupil), name in zip(rows, names, strict=True):
            text = pupil.name
            is_second_sam = stems[_LAST_NUMBER.sub("", text)] > 1
            if _WRONG_CODE_PAGE.search(text):
                yield number, Phrase("doubt.garbled")
            elif self.layouts.headings.of(text) and not self.layouts.is_ordinary(text):
                yield number, Phrase("doubt.heading")
            elif halved and not name.in_two_columns and number - 1 not in numbers:
                yield number, Phrase("classes.half_a_name")
            elif _is_unlike_a_name(name) or (
                few_numbered and _DIGIT.search(text) and not is_second_sam
            ):
                yield number, Phrase("classes.not_a_name")
        if len(rows) > 2:  # A title or a footer is written less fully than every name.
            first, *others = (bool(name.last) + name.surname_was_first for name in names)
            if not headed and first < min(others):
                yield rows[0].number, Phrase("doubt.title")
            *above, last = (name.surname_was_first for name in names)
            if all(above) and not last and rows[-1].number > rows[-2].number + 1:
                yield rows[-1].number, Phrase("doubt.title")

    def oddities(self, rows: Sequence[Candidate[WrittenPupil]]) -> dict[int, Phrase]:
        """Some pupils have only one name, and some are typed carelessly."""
        halved = {row.number for row in rows if name_in(row.cells).in_two_columns}
        sentences = [row.number for row in rows if _is_a_sentence(row.item.name)]
        odd = {number: Phrase("classes.not_a_name") for number in sentences if number not in halved}
        halves = (row.number for row in rows if halved and row.number not in halved)
        return (odd if len(odd) < len(rows) else {}) | dict.fromkeys(
            halves, Phrase("classes.half_a_name")
        )


class Names(Pupils):
    """For simulated pupils, who may be any number and may share a name."""

    most_items = MOST_FILLED_ROWS

    def key(self, item: WrittenPupil) -> object:
        return object()


PUPILS = Pupils(Model())
NAMES = Names(Model())


def write_register(pupils: Iterable[WrittenPupil]) -> bytes:
    return write_table(("name", "team"), ((pupil.name, pupil.team or "") for pupil in pupils))


def _is_a_sentence(text: str) -> bool:
    """As "Out of" and "For office use only" are."""
    return text[:1].isupper() and text.rpartition(" ")[2].islower()


def _is_unlike_a_name(name: Name) -> bool:
    text = str(name)
    return bool(
        _NEVER_IN_A_NAME.search(text)
        or len(text.split()) > _MOST_WORDS
        or not any(map(str.isalnum, text))
        or (is_team(name.first if name.surname_was_first else text) and not text.isdecimal())
    )
