"""Names a drawing, finished or not."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property
from hashlib import sha256
from typing import NamedTuple

import numpy as np

from game_rules import bundled
from game_rules.errors import UserError
from game_rules.sketches.network import Network
from game_rules.sketches.raster import rasterised
from game_rules.sketches.tracing import Drawings, Strokes, Traces, traced

SURE_FROM = 0.6
"""The probability from which a guess is worth saying aloud; see docs/sketch-model.md."""

CANDIDATES = 3

# Each stroke costs Python time. No drawing needs this many, so beyond it some are skipped.
_MOST_STROKES = 1000


class Candidate(NamedTuple):
    word: str
    probability: float
    """Over all the words, these add up to less than 1: the rest is "something else"."""


class Guesser:
    def __init__(self, read_weights: Callable[[], bytes]) -> None:
        """The weights are read when they are first needed."""
        self._read_weights = read_weights

    @staticmethod
    @cache
    def bundled() -> Guesser:
        return Guesser(lambda: bundled.read("sketches.npz"))

    @cached_property
    def version(self) -> str:
        weights = b"".join(array.tobytes() for layer in self._network.layers for array in layer)
        return sha256(weights).hexdigest()[:12]

    @property
    def words(self) -> Sequence[str]:
        return self._network.words

    def guess(self, strokes: Strokes) -> list[Candidate]:
        """The best three words, best first; none for no ink, or a lone dot."""
        strokes = strokes[:: 1 + len(strokes) // _MOST_STROKES]
        if not any(map(len, strokes)):
            return []
        points, numbers = traced(Drawings.of([strokes]))
        if not points.any():
            return []
        # A second look, in a mirror, puts some mistakes right.
        views = Traces(np.vstack([points, -points.conj()]), np.vstack([numbers, numbers]))
        scores = self._network.scores(rasterised(views)).mean(axis=0)
        odds = np.exp(scores - scores.max())
        best = np.argsort(-scores[: len(self.words)])[:CANDIDATES]
        return [Candidate(self.words[place], float(odds[place] / odds.sum())) for place in best]

    @cached_property
    def _network(self) -> Network:
        try:
            return Network.from_bytes(self._read_weights())
        except ValueError as error:
            raise UserError(
                "That file is not a sketch guesser; make one with `handplay train sketches`."
            ) from error
