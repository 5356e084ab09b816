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


def likely_encoding(data: bytes, language: str) -> str | None:
    """None if it is not text."""
    import chardet  # It is slow to import, and exports need only this package's writer.

    parts = re.split("[-_]", language.lower())
    page = _CODE_PAGES.get("-".join(parts[:2])) or _CODE_PAGES.get(parts[0], _WESTERN)
    return chardet.detect(
        data,
        include_encodings=("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", page),
        no_match_encoding=page,
        max_bytes=len(data) + 1,
        compat_names=False,
    )["encoding"]


def system_language() -> str:
    """A tag such as "pl-PL"."""
    name, _ = locale.getdefaultlocale(("LC_ALL", "LC_MESSAGES", "LANG", "LANGUAGE"))
    found = re.match("[a-z]{2,3}(_[A-Z]{2})?", name or "")
    return found[0].replace("_", "-") if found else ENGLISH
