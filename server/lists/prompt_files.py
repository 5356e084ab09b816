"""Prompt banks as a kind of list, and the CSV files that they are kept in."""

import logging
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from game_rules import bundled, limits
from game_rules.model import Model
from game_rules.prompts import Judging, Prompt
from game_rules.text.catalogue import Phrase
from game_rules.text.folding import squash
from game_rules.text.spelling import Spelling
from lab.spreadsheets.tables import write_table
from server.lists.kind import Kind
from server.lists.whole_files import read_file

_HEADINGS = ("prompt", "other answers", "key words", "difficulty")
_SETTING_HEADINGS = ("bank language", "forgiving spelling", "exact accents")
_LONGEST_CELL = {
    "prompt": limits.PROMPT_LENGTH,
    "other_answers": 500,
    "key_words": 500,
    "difficulty": 20,
}
_MOST_ROWS_LOGGED = 10

log = logging.getLogger(__name__)


class WrittenPrompt(Model):
    """A row of a word list."""

    prompt: str
    other_answers: str = ""
    """Parted by bars."""
    key_words: str = ""
    """Groups of those, parted by plus signs."""
    difficulty: str = ""

    def cells(self) -> list[str]:
        return [*self.model_dump().values()]

    def playable(self, judging: Judging) -> Prompt:
        return Prompt(
            text=self.prompt,
            other_answers=_alternatives(self.other_answers),
            key_words=_groups(self.key_words),
            judging=judging,
        )


class Prompts(Kind[WrittenPrompt, Judging]):
    id = "banks"
    columns = tuple(WrittenPrompt.model_fields)
    main_columns = unheaded_columns = ("prompt",)
    most_items = limits.PROMPTS_IN_BANK
    drops_repeats = True
    any_word_is_an_item = True

    def item(self, cells: Mapping[str, str]) -> WrittenPrompt:
        return WrittenPrompt(
            prompt=cells.get("prompt", ""),
            other_answers="|".join(_alternatives(cells.get("other_answers", ""))),
            key_words=" + ".join(map("|".join, _groups(cells.get("key_words", "")))),
            difficulty=cells.get("difficulty", ""),
        )

    def label(self, item: WrittenPrompt) -> str:
        return item.prompt

    def key(self, item: WrittenPrompt) -> object:
        """Both, since ねこ and ネコ win each other but may well be two prompts of one lesson."""
        return squash(item.prompt), self._spelling.key(item.prompt)

    def fault(self, item: WrittenPrompt) -> Phrase | None:
        for column, most in _LONGEST_CELL.items():
            if len(getattr(item, column)) > most:
                return Phrase(f"banks.too_long.{column}", limit=most)
        return None if item.prompt else Phrase("banks.missing")

    @cached_property
    def _spelling(self) -> Spelling:
        return Spelling(self.settings)


PROMPTS = Prompts(Judging())


class WordList(NamedTuple):
    prompts: Sequence[WrittenPrompt]
    judging: Judging = Judging()

    def playable(self) -> list[Prompt]:
        return [each.playable(self.judging) for each in self.prompts]

    def as_csv(self) -> bytes:
        """The settings are on the first row, so that they go wherever the file goes."""
        switches = (self.judging.forgiving_spelling, self.judging.exact_accents)
        settings = [self.judging.language, *("yes" if on else "no" for on in switches)]
        rows = [
            [*each.cells(), *(["", "", ""] if place else settings)]
            for place, each in enumerate(self.prompts)
        ]
        return write_table((*_HEADINGS, *_SETTING_HEADINGS), rows)


def read_word_list(file_name: str, data: bytes, unless_stated: Judging | None = None) -> WordList:
    """For a kept bank. Nobody is there to tick a row back in, so none is left out by its looks."""
    file = read_file(Prompts(unless_stated or Judging()), file_name, data, by_looks=False)
    word_list = WordList(file.sound_items(), file.kind.settings)
    for note in islice(file.left_out(), _MOST_ROWS_LOGGED):
        log.warning("%s: %s", file_name, note)
    return word_list


def read_bank(file_name: str, data: bytes) -> list[Prompt]:
    return read_word_list(file_name, data).playable()


def bundled_bank_files() -> dict[str, bytes]:
    return bundled.read_folder("prompts")


def _groups(cell: str) -> tuple[tuple[str, ...], ...]:
    return tuple(filter(None, map(_alternatives, cell.split("+"))))


def _alternatives(cell: str) -> tuple[str, ...]:
    parts = cell.replace(",", "|").replace(";", "|").split("|")
    return tuple(part.strip() for part in parts if part.strip())
