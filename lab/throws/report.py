"""Scores as Markdown tables."""

from collections.abc import Mapping

from game_rules.hands.reading import Move
from game_rules.throws.moves import MOVES
from game_rules.throws.scoring import CHANCE, Score, Share
from lab.markdown import percentage, table


def side_by_side(scores: Mapping[str, Score], commonest: Move | None) -> str:
    """A column for each way of predicting, with the figures that belong together."""
    figures = {
        "Coverage: predictions / attempts": [each.coverage for each in scores.values()],
        "Accuracy: right / predictions": [each.accuracy for each in scores.values()],
        "Right / attempts": [each.named for each in scores.values()],
        f"Always the commonest training move ({commonest or 'none'})": [
            each.always(commonest) for each in scores.values()
        ],
    }
    rows = [[title, *map(_counted, shares)] for title, shares in figures.items()]
    return table([["", *scores], *rows, ["Chance", *[f"{CHANCE:.1%}"] * len(scores)]])


def confusion(score: Score) -> str:
    """Moves played in rows, predictions in columns."""
    rows = [
        [played, *(str(score.counts[played, predicted]) for predicted in (*MOVES, None))]
        for played in MOVES
    ]
    return table([["Truth", *MOVES, "no prediction"], *rows])


def by_lead(scores: Mapping[float, Mapping[str, Score]]) -> str:
    """Right / attempts: a row for each way of predicting, and a column for each lead."""
    names = next(iter(scores.values()))
    rows = [[name, *(percentage(*each[name].named) for each in scores.values())] for name in names]
    return table([["Lead", *(f"{lead_ms:g} ms" for lead_ms in scores)], *rows])


def _counted(share: Share) -> str:
    return percentage(*share) + (f" ({share.part:,} / {share.whole:,})" if share.whole else "")
