"""The baseline, with no network: the word whose average picture is most like the drawing."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from game_rules.sketches.raster import LINE_CHANNELS, SIZE, rasterised
from game_rules.sketches.tracing import Drawings, Strokes, traced
from lab.sketches.files import Sketch


class Templates:
    def __init__(self, sketches: Sequence[Sketch]) -> None:
        sums: dict[str | None, NDArray[np.float64]] = defaultdict(lambda: np.zeros(SIZE**2))
        for word, strokes in sketches:
            sums[word] += _picture(strokes)
        self._words = list(sums)
        self._pictures = np.array([each / (np.linalg.norm(each) or 1) for each in sums.values()])

    def guess(self, strokes: Strokes) -> str | None:
        return self._words[int(np.argmax(self._pictures @ _picture(strokes)))]


def _picture(strokes: Strokes) -> NDArray[np.float32]:
    """The ink alone, in one row."""
    if not strokes:
        return np.zeros(SIZE**2, dtype=np.float32)
    picture = rasterised(traced(Drawings.of([strokes])))
    return np.ravel(picture[..., :LINE_CHANNELS].sum(axis=-1))
