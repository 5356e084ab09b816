"""Turns bytes into text. A few names cannot show which code page they are in, but Excel chose it
by the teacher's language, so the language can."""

import locale
import re

from game_rules.text.catalogue import ENGLISH

_WESTERN = "cp1252"
_LANGUAGES = {
    _WESTERN: "",
    "cp1250": "bs cs hr hu pl ro sk sl sq sr-latn tk",
    "cp1251": "az-cyrl ba be bg bs-cyrl kk ky mk mn ru sr tg tt uk uz-cyrl",
    "cp1253": "el",
    "cp1254": "az tr uz",
    "cp1255": "he yi",
    "cp1256": "ar ckb fa ug ur",
    "cp1257": "et lt lv",
    "cp1258": "vi",
    "cp874": "th",
    "cp932": "ja",
    "cp949": "ko",
    "gb18030": "zh zh-hans",
    "cp950": "zh-hant zh-hk zh-mo zh-tw",
}
_CODE_PAGES = {tag: page for page, tags in _LANGUAGES.items() for tag in tags.split()}

ENCODINGS = ("utf-8", "utf-16", *_LANGUAGES, "mac-roman", "cp850")
"""What a teacher can choose from. Excel's "Macintosh" and "MS-DOS" files are in the last two."""


_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_OTHER_SCRIPTS = tuple(_LANGUAGES.keys() - {_WESTERN, "cp1250", "cp1254", "cp1257", "cp1258"})
_WORD_IN_ANOTHER_SCRIPT = re.compile(rb"[\x80-\xff]{3}")


def likely_encoding(data: bytes, language: str | None) -> str | None:
    """None if it is not text."""
    import chardet  # It is slow to import, and exports need only this package's writer.

    pages = [_code_page(language)] if language else _code_pages_of_anyone(data)
    return chardet.detect(
        data,
        include_encodings=(*_UNICODE, *pages),
        no_match_encoding=pages[0],
        max_bytes=len(data) + 1,
        compat_names=False,
    )["encoding"]


def system_language() -> str:
    """A tag such as "pl-PL"."""
    name, _ = locale.getdefaultlocale(("LC_ALL", "LC_MESSAGES", "LANG", "LANGUAGE"))
    found = re.match("[a-z]{2,3}(_[A-Z]{2})?", name or "")
    return found[0].replace("_", "-") if found else ENGLISH


def _code_page(language: str) -> str:
    parts = re.split("[-_]", language.lower())
    return _CODE_PAGES.get("-".join(parts[:2])) or _CODE_PAGES.get(parts[0], _WESTERN)


def _code_pages_of_anyone(data: bytes) -> list[str]:
    """For a file with no teacher beside it, since a server is often left set to English."""
    page = _code_page(system_language())
    if _WORD_IN_ANOTHER_SCRIPT.search(data):
        return [page, "cp1254", *_OTHER_SCRIPTS]
    return [page, "cp1254"] if page == _WESTERN else [page]
