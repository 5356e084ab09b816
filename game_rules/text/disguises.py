"""Takes the usual disguises off typed words."""

import re

from game_rules.text.look_alikes import words_by_look

_SIGNS_FOR_LETTERS = str.maketrans("013457@$!", "oieastasi")
_STRETCHED = re.compile(r"(.)\1{2,}")


def spellings(text: str) -> set[str]:
    """The words of a text, and what `z0e`, `zoe99`, `z o e` and `zoooe` may stand for."""
    plain = words_by_look(text)
    found = {*plain, *words_by_look(re.sub(r"\d+", " ", text))}
    found.add("".join(word for word in plain if len(word) == 1))
    lettered = (chunk for chunk in text.split() if any(map(str.isalpha, chunk)))
    found.update(words_by_look(" ".join(lettered).translate(_SIGNS_FOR_LETTERS)))
    stretched = filter(_STRETCHED.search, found)
    return found | {_STRETCHED.sub(run, word) for word in stretched for run in (r"\1", r"\1\1")}
