"""Reads and writes prompt banks."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from game_rules import bundled, limits
from game_rules.errors import UserError
from game_rules.model import Model
from game_rules.prompts import Prompt
from game_rules.text.folding import squash
from lab.spreadsheets.tables import (
    Row,
    abridged,
    blaming,
    parse_table,
    without_loose_commas,
    write_table,
)

_COLUMNS = {
    "prompt": ("prompt", "prompts", "word", "words", "term", "terms", "vocabulary", "phrase"),
    "other answers": (
        *("other answers", "other answer", "accepted answers", "also accept", "answers"),
        *("alternatives", "alternative answers", "alternates", "aliases", "synonyms"),
    ),
    "key words": ("key words",),
    "difficulty": ("difficulty", "level"),
}
_LONGEST_CELL = {
    "prompt": limits.PROMPT_LENGTH,
    "other answers": 500,
    "key words": 500,
    "difficulty": 20,
}


class WrittenPrompt(Model):
    """A row of a word list."""

    prompt: str
    other_answers: str = ""
    """Parted by bars."""
    key_words: str = ""
    """Groups of those, parted by plus signs."""
    difficulty: str = ""

    def cells(self) -> dict[str, str]:
        return dict(zip(_COLUMNS, self.model_dump().values(), strict=True))

    def playable(self) -> Prompt:
        return Prompt(
            text=self.prompt,
            other_answers=_alternatives(self.other_answers),
            key_words=_groups(self.key_words),
        )


class WordList(NamedTuple):
    prompts: list[WrittenPrompt]
    notes: list[str]


def read_bank(file_name: str, data: bytes) -> list[Prompt]:
    return [written.playable() for written in read_word_list(file_name, data).prompts]


def read_word_list(file_name: str, data: bytes) -> WordList:
    with blaming(file_name):
        table = without_loose_commas(parse_table(data, _COLUMNS), _COLUMNS)
        prompts, notes = check_prompts(table.rows)
    return WordList(prompts, table.notes + notes)


def check_prompts(rows: Sequence[Row]) -> WordList:
    if not rows:
        raise UserError("it has no prompts; write one on each line")
    if len(rows) > limits.PROMPTS_IN_BANK:
        raise UserError(f"it has more than {limits.PROMPTS_IN_BANK} prompts; split it")
    first_rows: dict[str, int] = {}
    prompts, notes = [], []
    for row in rows:
        written = _written(row)
        first = first_rows.setdefault(squash(written.prompt), row.number)
        if first == row.number:
            prompts.append(written)
        else:
            notes.append(f"Row {row.number} was left out, because it repeats row {first}.")
    return WordList(prompts, abridged(notes))


def write_word_list(prompts: Iterable[WrittenPrompt]) -> bytes:
    return write_table(_COLUMNS, ([*each.cells().values()] for each in prompts))


def bundled_bank_files() -> dict[str, bytes]:
    return bundled.read_folder("prompts")


def _written(row: Row) -> WrittenPrompt:
    if "prompt" not in row.cells:
        raise UserError(f"row {row.number} has answers but no prompt; add one")
    cells = dict.fromkeys(_COLUMNS, "") | row.cells
    for column, most in _LONGEST_CELL.items():
        if len(cells[column]) > most:
            raise UserError(f'row {row.number} is over {most} characters in "{column}"; shorten it')
    return WrittenPrompt(
        prompt=cells["prompt"],
        other_answers="|".join(_alternatives(cells["other answers"])),
        key_words=" + ".join(map("|".join, _groups(cells["key words"]))),
        difficulty=cells["difficulty"],
    )


def _groups(cell: str) -> tuple[tuple[str, ...], ...]:
    return tuple(filter(None, map(_alternatives, cell.split("+"))))


def _alternatives(cell: str) -> tuple[str, ...]:
    parts = cell.replace(",", "|").replace(";", "|").split("|")
    return tuple(part.strip() for part in parts if part.strip())
