"""Lists what each language lacks, with the English to translate. Name languages to see only those.

python scripts/missing_translations.py de ar
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

from game_rules.text.catalogue import ENGLISH, locale_of

ROOT = Path(__file__).parents[1]
PAGES_PARTS = (
    "clients/text/*en.json",
    "clients/web/src/games/*/en.json",
    "clients/games/*/en.json",
)
SERVERS_PARTS = ("game_rules/data/text/*.en.json", "game_rules/games/*/en.json")
FORMS = ("zero", "one", "two", "few", "many", "other")

type Sentences = dict[str, str]


def english_files(patterns: tuple[str, ...] = PAGES_PARTS + SERVERS_PARTS) -> list[Path]:
    return sorted(file for pattern in patterns for file in ROOT.glob(pattern))


def translated_languages() -> list[str]:
    tags = (file.stem for file in ROOT.glob("clients/text/*.json"))
    return sorted(tag for tag in tags if "." not in tag and tag != ENGLISH)


def file_in(language: str, english: Path) -> Path:
    return english.with_name(english.name.removesuffix("en.json") + f"{language}.json")


def read(file: Path) -> Sentences:
    return json.loads(file.read_bytes()) if file.exists() else {}


def plural_stem(key: str) -> str | None:
    stem, _, form = key.rpartition("_")
    return stem if stem and form in FORMS else None


def counts_by_form(language: str) -> dict[str, list[int]]:
    """The forms that a classroom's numbers take. French has one more, for millions."""
    plural_form = locale_of(language).plural_form
    counts = {form: [n for n in range(1000) if plural_form(n) == form] for form in FORMS}
    return {form: each for form, each in counts.items() if each or form == "other"}


def wanted(english: Sentences, language: str) -> Sentences:
    """Every key that the language needs, with the English that it stands for."""
    forms = counts_by_form(language)

    def entries() -> Iterator[tuple[str, str]]:
        for key, sentence in english.items():
            if stem := plural_stem(key):
                yield from ((f"{stem}_{form}", english[f"{stem}_other"]) for form in forms)
            else:
                yield key, sentence

    return dict(entries())


def missing(english: Sentences, translated: Sentences, language: str) -> Sentences:
    return {key: each for key, each in wanted(english, language).items() if not translated.get(key)}


def main(languages: list[str]) -> int:
    lacking = {
        file.relative_to(ROOT).as_posix(): keys
        for language in languages
        for english in english_files()
        if (keys := missing(read(english), read(file := file_in(language, english)), language))
    }
    sys.stdout.buffer.write(f"{json.dumps(lacking, indent=2, ensure_ascii=False)}\n".encode())
    return bool(lacking)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or translated_languages()))
