"""Loads the prompt banks that a teacher can edit in the data folder."""

import logging
from pathlib import Path
from random import Random

from game_rules.air_art.prompts import Bank, bundled_bank_files, read_bank
from game_rules.errors import UserError

_SUFFIXES = (".csv", ".tsv", ".txt")
_EASIEST_FIRST = {"easy": 0, "medium": 1, "hard": 2}

log = logging.getLogger(__name__)


def load_banks(folder: Path, secret: str) -> dict[str, Bank]:
    """Each bank in an order that only this installation knows.

    With one camera the screen shows a prompt's place on the printed list, so the order must stay
    the same from day to day and still tell the class nothing.
    """
    folder.mkdir(exist_ok=True)
    for name, data in bundled_bank_files().items():
        if not (folder / name).exists():
            (folder / name).write_bytes(data)

    banks: dict[str, Bank] = {}
    files = [file for file in folder.iterdir() if file.suffix.lower() in _SUFFIXES]
    for file in sorted(files, key=lambda file: (_EASIEST_FIRST.get(file.stem, 3), file.name)):
        try:
            bank = read_bank(str(file), file.read_bytes())
        except (UserError, OSError) as error:
            log.warning("%s That bank is left out.", error)
        else:
            Random(secret + file.stem).shuffle(bank)
            banks[file.name if file.stem in banks else file.stem] = bank
    return banks
