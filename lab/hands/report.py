"""Scores as Markdown tables."""

from lab.hands.evaluation import Comparison, Label, Scores, Tally
from lab.markdown import percentage, table

_TITLES = {
    "fingers": "Finger count right",
    "fingers_turned": "The same, rotated, mirrored and reframed",
    "moves": "Rock, paper or scissors right",
    "pinches": "Pinches found",
    "fists": "Fists called a pinch",
    "other_hands": "Other hands called a pinch",
}
_ERROR_RATES = {"fists", "other_hands"}


def side_by_side(comparison: Comparison) -> str:
    """A row for each task. A hand that got no answer counts as wrong."""
    rows = [["", "Hands", "Classic", "Ours", "Classic answered", "Ours answered"]]
    for task, *tallies in zip(Scores._fields, *comparison, strict=True):
        total = tallies[0].total
        counts = [total - t.right if task in _ERROR_RATES else t.right for t in tallies]
        counts += [tally.answered for tally in tallies]
        rows.append([_TITLES[task], f"{total:,}", *(percentage(count, total) for count in counts)])
    return table(rows)


def confusion(tally: Tally) -> str:
    """True labels in rows, answers in columns."""
    seen = {label for pair in tally.confusion for label in pair}
    labels: list[Label] = sorted(seen - {None}, key=str)
    rows = [["Truth", *map(str, labels), "unsure"]]
    rows += [
        [str(truth), *(str(tally.confusion[truth, answer]) for answer in [*labels, None])]
        for truth in labels
    ]
    return table(rows)
