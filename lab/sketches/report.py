"""The guesser's answers as Markdown tables."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from game_rules.sketches.guesser import CANDIDATES, SURE_FROM
from lab.markdown import percentage, table
from lab.sketches.evaluation import Answer, Condition

_THRESHOLDS = (0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
_SPEAKING = ("Speaks", "Right when it speaks", "Speaks on other words")
_MISTAKES_SHOWN = 3


def by_condition(results: Mapping[Condition, Sequence[Answer]]) -> str:
    rows = [["", "Top-1", "Top-3", *_SPEAKING]]
    rows += [
        [condition.title, *_accuracy(answers), *_speaking(answers, SURE_FROM)]
        for condition, answers in results.items()
    ]
    return table(rows)


def by_threshold(answers: Sequence[Answer]) -> str:
    rows = [[str(threshold), *_speaking(answers, threshold)] for threshold in _THRESHOLDS]
    return table([["Sure from", *_SPEAKING], *rows])


def by_word(answers: Sequence[Answer]) -> str:
    """The hardest word first. Fifty words would make a confusion matrix too wide to read."""
    groups = defaultdict(list)
    for answer in answers:
        if answer.known:
            groups[str(answer.truth)].append(answer)
    rows = [["Word", "Drawings", "Top-1", "Top-3", "Speaks", "Taken for"]]
    for word in sorted(groups, key=lambda word: (_hit_rate(groups[word]), word)):
        group = groups[word]
        speaks = percent(answer.spoken(SURE_FROM) for answer in group)
        rows.append([word, f"{len(group):,}", *_accuracy(group), speaks, _mistakes(group)])
    return table(rows)


def percent(outcomes: Iterable[bool]) -> str:
    counts = Counter(outcomes)
    return percentage(counts[True], counts.total())


def _accuracy(answers: Sequence[Answer]) -> list[str]:
    return [percent(each.right(top) for each in answers if each.known) for top in (1, CANDIDATES)]


def _speaking(answers: Sequence[Answer], sure_from: float) -> list[str]:
    return [
        percent(each.spoken(sure_from) for each in answers if each.known),
        percent(each.right() for each in answers if each.known and each.spoken(sure_from)),
        percent(each.spoken(sure_from) for each in answers if not each.known),
    ]


def _hit_rate(answers: Sequence[Answer]) -> float:
    return sum(answer.right() for answer in answers) / len(answers)


def _mistakes(answers: Sequence[Answer]) -> str:
    said = Counter(word for each in answers if not each.right() for word, _ in each.candidates[:1])
    return ", ".join(f"{word} {count}" for word, count in said.most_common(_MISTAKES_SHOWN))
