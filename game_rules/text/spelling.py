"""Splits a prompt or a guess into words, as its bank's language and settings would have them."""

import re
import unicodedata
from functools import lru_cache

from babel import Locale, localedata
from babel.numbers import get_decimal_symbol, get_group_symbol

from game_rules import limits
from game_rules.prompts import Judging
from game_rules.text.catalogue import ENGLISH
from game_rules.text.folding import PLAIN_LATIN, is_mark, tidy
from game_rules.text.language_rules import rules_of

type Words = tuple[str, ...]

# Accents, and the vowel points of Hebrew and Arabic. Other scripts' marks make other words.
_OPTIONAL_MARKS = re.compile("[\u0300-\u036f\u0591-\u05c7\u0610-\u061a\u064b-\u065f\u0670]")
_NEVER_PLAIN = "йїўѓќ"
_INTERCHANGEABLE = PLAIN_LATIN | str.maketrans("ةىٱیک", "هيايك")
_KATAKANA_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
_SAME_SIGNS = str.maketrans("−–⁄٫٬ʼ", "--/.,'")
_DRAWN_AS_NOTHING = re.compile("[\u0640\u200c\u200d\ufe00-\ufe0f]")
_LONGEST_LIGATURE = 3
_MOST_WORDS = limits.GUESS_LENGTH // 2
"""As many as can be typed with spaces between them."""

_SIGNS_AMONG_PUNCTUATION = "#%&@*‰§′″"
_WORD_OR_SIGN = re.compile(
    r"""
    (?: (?<!\w)- | ^-[ ] )? \d+ (?: (?:[ ]?[.,:/-][ ]?|[ ]) -?\d+ )*  # -3.5, 1 1/2, 2:30
    | ^-(?=\w) | (?<=\w)-$                               # -ing, Cl-
    | (?<=\d)\) | \((?=-?\d)                             # (2+3)
    | (?P<other>.)
    """,
    re.VERBOSE,
)
_SPACE_BY_A_SIGN = re.compile(r"(?<!\d) | (?!\d)")
_ONLY_LETTERS = re.compile("[A-Za-z ]*")
_POWER = re.compile("[⁰¹²³⁴-⁹⁻]+")
_NO_LEADING_ZERO = re.compile(r"(?<![\w.])\.(?=\d)")
_TIMES = re.compile(r"(?<=\d) ?x ?(?=\d)")
_OPERATOR = re.compile("[-/:()!'’]")
_FORMULA = re.compile(r"(?!.*[^\W\d]{2})(?!.*[A-Z])(?=.*[a-z!']).*[-−–/:(!'\d].*")


class Spelling:
    """Case, spaces and punctuation make no difference. Digits, signs and symbols always do."""

    def __init__(self, judging: Judging) -> None:
        self.judging = judging
        self._rules = rules_of(judging.language)
        self._small_letters = str.maketrans(self._rules.small_letters)
        locale = Locale(judging.language if localedata.exists(judging.language) else ENGLISH)
        between_thousands = re.escape(tidy(get_group_symbol(locale)))
        self._thousands = re.compile(
            rf"(?<![\d.,])[1-9]\d{{0,2}}([ {between_thousands}]\d{{3}})+\b"
        )
        self._decimal_mark = re.compile(rf"(?<=\d){re.escape(get_decimal_symbol(locale))}(?=\d)")

    def key(self, text: str) -> str:
        """The same for two texts that are spelt alike. Bare punctuation stands for itself."""
        return "".join(self.words(text)) or tidy(text)

    def formula(self, text: str) -> tuple[str, ...]:
        """Its key, and the punctuation that would be operators in a formula."""
        return self.key(text), *_OPERATOR.findall(text.translate(_SAME_SIGNS))

    def words(self, text: str) -> Words:
        if _ONLY_LETTERS.fullmatch(text) and not self._small_letters:  # Most are, so be quick.
            return tuple(text.lower().split())
        small = tidy(text).translate(self._small_letters).lower()
        small = _POWER.sub(lambda power: f"^{unicodedata.normalize('NFKC', power[0])}", small)
        kept = "" if self.judging.exact_accents else self._rules.own_letters + _NEVER_PLAIN
        folded = "".join(_folded(char, kept) for char in _DRAWN_AS_NOTHING.sub("", small))
        folded = unicodedata.normalize("NFC", folded).strip()
        folded = _TIMES.sub("×", _NO_LEADING_ZERO.sub("0.", folded))
        folded = self._thousands.sub(lambda number: re.sub(r"\D", "", number[0]), folded)
        parts = "".join(map(_parted, _WORD_OR_SIGN.finditer(self._decimal_mark.sub(".", folded))))
        words = (self._rules.ampersand if part == "&" else part for part in parts.split("\n"))
        return tuple(filter(None, words))

    def phrases(self, text: str, longest: int) -> set[str]:
        """Every run of neighbouring words that has at most this many letters."""
        parts = self.words(text)[:_MOST_WORDS]
        runs = set()
        for start in range(len(parts)):
            run = ""
            for part in parts[start:]:
                if len(run := run + part) > longest:
                    break
                runs.add(run)
        return runs if parts else {self.key(text)}


def is_formula(text: str) -> bool:
    """As x-2, 1/x and 5! are, but not R2-D2. Its dashes and brackets are not punctuation."""
    return bool(_FORMULA.fullmatch(text))


@lru_cache(maxsize=4_096)
def _folded(char: str, accented_letters_kept: str) -> str:
    """With none named, every accent is kept."""
    if char.isdecimal():
        return str(unicodedata.decimal(char))
    usual = unicodedata.normalize("NFKC", char).translate(_SAME_SIGNS)
    if unicodedata.category(char) == "No" and not "₀" <= char <= "₉":
        return f" {usual}" if "/" in usual else char  # 1½ is not 11/2.
    if len(usual) > _LONGEST_LIGATURE:  # A few Arabic ones are whole sentences.
        return char
    if accented_letters_kept and char not in accented_letters_kept and _is_in_a_word(char):
        decomposed = unicodedata.normalize("NFD", usual.casefold())
        usual = _OPTIONAL_MARKS.sub("", decomposed).translate(_INTERCHANGEABLE)
    return usual.lower().translate(_KATAKANA_TO_HIRAGANA)


def _parted(found: re.Match[str]) -> str:
    """A letter as it is, a number or a sign on a line of its own, and a break for anything else."""
    if not (char := found["other"]):
        return f"\n{_SPACE_BY_A_SIGN.sub('', found[0])}\n"
    if _is_in_a_word(char):
        return char
    is_sign = unicodedata.category(char)[0] in "SN" or char in _SIGNS_AMONG_PUNCTUATION
    return f"\n{char}\n" if is_sign and char != "`" else "\n"


def _is_in_a_word(char: str) -> bool:
    return char.isalpha() or is_mark(char)
