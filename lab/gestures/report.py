"""Scores as Markdown tables. Each figure is a mean over trials, and then over people."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from statistics import fmean

from lab.gestures.evaluation import JUDGES, TrialScore
from lab.markdown import table

_Measure = Callable[[TrialScore], float | None]
_MOST_LABELS_IN_A_TABLE = 12


def errors(scores: Sequence[TrialScore]) -> str:
    def error_of(judge: str) -> _Measure:
        return lambda score: _ratio(score.wrong[judge], score.confusion.total())

    return _by_person(scores, {judge: (error_of(judge), ".1%") for judge in JUDGES})


def streaming(scores: Sequence[TrialScore], everyday_minutes: float) -> str:
    def share_of(outcome: str) -> _Measure:
        return lambda score: _ratio(score.streamed[outcome], score.streamed.total())

    columns: dict[str, tuple[_Measure, str]] = {
        "One right event": (share_of("right"), ".1%"),
        "Wrong or extra": (share_of("wrong"), ".1%"),
        "Nothing": (share_of("nothing"), ".1%"),
        "Right, of those that move": (lambda s: _ratio(s.moving[True], s.moving.total()), ".1%"),
        "Everyday events a minute": (lambda s: _ratio(s.false_events, everyday_minutes), ".2f"),
    }
    return _by_person(scores, columns)


def confusions(scores: Sequence[TrialScore]) -> Iterator[tuple[str, str]]:
    """For each person, all their trials together. Many labels get a list of the worst mix-ups."""
    people: dict[str, Counter[tuple[str, str]]] = {}
    for score in scores:
        people.setdefault(score.trial.person, Counter()).update(score.confusion)
    for person, counts in people.items():
        labels = sorted({label for pair in counts for label in pair})
        if len(labels) > _MOST_LABELS_IN_A_TABLE:
            worst = [[*pair, str(n)] for pair, n in counts.most_common() if pair[0] != pair[1]]
            yield person, table([["Truth", "Taken for", "Times"], *worst[:10]])
        elif labels:
            rows = [[truth, *(str(counts[truth, label]) for label in labels)] for truth in labels]
            yield person, table([["Truth", *labels], *rows])


def _by_person(scores: Sequence[TrialScore], columns: dict[str, tuple[_Measure, str]]) -> str:
    sizes: dict[str, dict[str, list[TrialScore]]] = {}
    for score in scores:
        trial = score.trial
        sizes.setdefault(trial.examples_each, {}).setdefault(trial.person, []).append(score)
    rows = [["Person", "Examples", "Tested", *columns]]
    for size, people in sizes.items():
        groups = [(person, [theirs]) for person, theirs in people.items()]
        if len(people) > 1:
            groups.append(("Mean", list(people.values())))
        for title, group in groups:
            tested = sum(score.confusion.total() for theirs in group for score in theirs)
            cells = [_cell(group, measure, style) for measure, style in columns.values()]
            rows.append([title, size, f"{tested:,}", *cells])
    return table(rows)


def _cell(people: list[list[TrialScore]], measure: _Measure, style: str) -> str:
    mean = _mean([_mean(list(map(measure, theirs))) for theirs in people])
    return "not available" if mean is None else format(mean, style)


def _mean(values: list[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None


def _ratio(count: float, total: float) -> float | None:
    return count / total if total else None
