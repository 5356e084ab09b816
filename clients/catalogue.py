"""The sentences of the Python clients, which borrow most of theirs from the web pages."""

from pathlib import Path

from game_rules.errors import UserError
from game_rules.protocol.messages import Refused
from game_rules.text.catalogue import ENGLISH, Catalogue, Phrase, best_language, without_isolates
from lab.spreadsheets.code_pages import system_language

_CLIENTS = Path(__file__).parent
_PARTS = ("text/{}.json", "web/src/games/*/{}.json", "text/camera.{}.json", "games/*/{}.json")


def _read_parts(language: str) -> list[bytes]:
    return [file.read_bytes() for part in _PARTS for file in _CLIENTS.glob(part.format(language))]


CATALOGUE = Catalogue(_read_parts)
_language = ENGLISH


def speak(wanted: str | None) -> None:
    """For a program that one pupil uses. Given no language, it takes the system's."""
    global _language
    _language = best_language([wanted or system_language()])


class RefusedError(UserError):
    def __init__(self, refused: Refused) -> None:
        key, own_key = f"refused.{refused.code}", f"program.refused.{refused.code}"
        has_own = own_key in CATALOGUE.sentences(ENGLISH)
        super().__init__(text(own_key if has_own else key, limit=refused.limit))
        self.code = refused.code


def text(key: str, /, **values: object) -> str:
    return without_isolates(CATALOGUE.word(Phrase(key, **values), _language))


def counted(stem: str, count: int) -> str:
    return text(stem, count=count)
