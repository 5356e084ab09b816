"""Prompts, and the files that hold them."""

from collections.abc import Sequence
from random import Random
from typing import TypeAlias

from game_rules import bundled, limits
from game_rules.errors import UserError
from game_rules.model import Model
from game_rules.text.folding import squash
from game_rules.text.tables import Row, read_table

_COLUMNS = {
    "prompt": ("prompt", "prompts", "word", "words"),
    "other answers": ("other answers", "answers"),
    "key words": ("key words",),
}


class Prompt(Model):
    text: str
    other_answers: tuple[str, ...] = ()
    key_words: tuple[tuple[str, ...], ...] = ()
    """A guess also wins if it holds one word from every group."""


Bank: TypeAlias = Sequence[Prompt]


def read_bank(file_name: str, data: bytes) -> list[Prompt]:
    try:
        rows = read_table(data, _COLUMNS)
        if not rows:
            raise UserError("it has no prompts; write one on each line")
        if len(rows) > limits.PROMPTS_IN_BANK:
            raise UserError(f"it has more than {limits.PROMPTS_IN_BANK} prompts; split it")
        unique: dict[str, Prompt] = {}
        for prompt in map(_prompt, rows):
            unique.setdefault(squash(prompt.text), prompt)
    except UserError as cause:
        raise UserError(f"Cannot use {file_name}: {cause}.") from None
    return list(unique.values())


def bundled_bank_files() -> dict[str, bytes]:
    return bundled.read_folder("prompts")


def next_prompt(bank: Bank, earlier: Sequence[str], chance: Random) -> int:
    """The place of a prompt that has not come up since the bank was last used up."""
    texts = {prompt.text for prompt in bank}
    unused = set(texts)
    for text in earlier:
        unused.discard(text)
        unused = unused or set(texts)
    if len(unused) > 1:
        unused.difference_update(earlier[-1:])  # A fresh pass should not open with a repeat.
    return chance.choice([place for place, prompt in enumerate(bank) if prompt.text in unused])


def _prompt(row: Row) -> Prompt:
    text = row.cells.get("prompt", "")
    if not text:
        raise UserError(f"row {row.number} has answers but no prompt; add one")
    if len(text) > limits.PROMPT_LENGTH:
        raise UserError(f"row {row.number} is over {limits.PROMPT_LENGTH} characters; shorten it")
    groups = map(_alternatives, row.cells.get("key words", "").split("+"))
    return Prompt(
        text=text,
        other_answers=_alternatives(row.cells.get("other answers", "")),
        key_words=tuple(filter(None, groups)),
    )


def _alternatives(cell: str) -> tuple[str, ...]:
    parts = cell.replace(",", "|").replace(";", "|").split("|")
    return tuple(part.strip() for part in parts if part.strip())
