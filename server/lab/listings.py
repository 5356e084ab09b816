"""The Python behind each panel, read from the code that runs."""

import inspect
from collections.abc import Callable
from functools import cache
from typing import Any

from game_rules.hands import classic
from game_rules.ink.brush import Brush
from lab.teaching import blueprints, filters, numpy_network, numpy_training, shapes, step, symbols
from lab.teaching.hand_measures import MeasuringBrush
from server.lab.bodies import PythonListing

PANELS: dict[str, list[Callable[..., Any]]] = {
    "filters": [filters.products, filters.respond, filters.relu, filters.max_pool],
    "shapes": [shapes.output_side, shapes.measure],
    "step": [step.forward, step.log_softmax, step.backward, step.central_differences, step.updated],
    "network": [
        numpy_training.NumpyTrainer,
        numpy_training.forward,
        numpy_training.gradients,
        numpy_training.convolve,
        numpy_training.rectify,
        numpy_training.pool,
        numpy_training.connect,
        numpy_training.Adam,
        blueprints.symbol_network,
        symbols.strokes_of,
        symbols.rasterised,
        numpy_network.look,
    ],
    "hand": [classic.pinch_ratio, classic.straightness, classic.move, Brush, MeasuringBrush],
}


@cache
def listings(panel: str) -> list[PythonListing]:
    sources: dict[str, list[str]] = {}
    for code in PANELS[panel]:
        sources.setdefault(code.__module__, []).append(inspect.getsource(code))
    return [
        PythonListing(file=f"{module.replace('.', '/')}.py", source="\n\n".join(parts))
        for module, parts in sources.items()
    ]
