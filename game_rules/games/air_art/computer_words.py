"""The sketch guesser's words in other languages, which are the rows of its bundled banks."""

import csv
from collections.abc import Mapping
from functools import cache

from game_rules import bundled


@cache
def computer_words(language: str) -> Mapping[str, str]:
    """By the English word. Empty for a language that has no such bank."""
    files = bundled.read_folder("prompts")
    if not (translated := files.get(f"computer.{language}.csv")):
        return {}
    return dict(zip(_prompts(files["computer.csv"]), _prompts(translated), strict=True))


def _prompts(file: bytes) -> list[str]:
    return [row["prompt"] for row in csv.DictReader(file.decode().splitlines())]
