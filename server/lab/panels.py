"""Each panel's question, answered with the teaching code."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from lab.teaching import blueprints, filters, numpy_network, shapes, step, symbols
from lab.teaching.experiment import Array
from lab.teaching.hand_measures import HandThresholds
from server.lab.bodies import (
    FilterQuestion,
    FilterWorking,
    LabKit,
    LookInside,
    Misfit,
    ShapeQuestion,
    ShapeWorking,
    StepQuestion,
    StepWorking,
    SymbolDrawing,
)


def kit() -> LabKit:
    networks = {
        "symbols": blueprints.symbol_network(),
        "unpooled": blueprints.symbol_network(pooling=False),
        "pictures": blueprints.picture_network(),
        "fingers": blueprints.finger_network(),
    }
    return LabKit(
        kernels=filters.KERNELS,
        networks={name: ShapeQuestion(**plan._asdict()) for name, plan in networks.items()},
        parameters=step.START,
        thresholds=HandThresholds(),
    )


def apply_filter(question: FilterQuestion) -> FilterWorking:
    picture, kernel = np.array(question.picture), np.array(question.kernel)
    responses = filters.respond(picture, kernel)
    activated = filters.relu(responses) if question.relu else responses
    return FilterWorking(
        products=filters.products(picture, kernel).tolist(),
        responses=responses.tolist(),
        activated=activated.tolist(),
        pooled=filters.max_pool(activated).tolist(),
    )


def measure_shapes(question: ShapeQuestion) -> ShapeWorking:
    blueprint = shapes.Blueprint(question.side, question.channels, question.layers)
    sizes: list[shapes.LayerSize] = []
    misfit = None
    try:
        sizes.extend(shapes.measure(blueprint))
    except shapes.WindowTooLargeError as error:
        misfit = Misfit(layer=len(sizes), window=error.window, side=error.side)
    return ShapeWorking(
        sizes=sizes,
        parameters=sum(size.parameters for size in sizes),
        multiply_adds=sum(size.multiply_adds for size in sizes),
        misfit=misfit,
    )


def take_step(question: StepQuestion) -> StepWorking:
    parameters, example = (
        np.array(question.parameters),
        (np.array(question.picture), question.truth),
    )
    seen = step.forward(parameters, *example)
    gradients = step.backward(parameters, *example)
    differences = step.central_differences(parameters, *example)
    updated = step.updated(parameters, gradients, question.learning_rate)
    return StepWorking(
        kernel=step.unpacked(parameters)[0].tolist(),
        responses=seen.responses.tolist(),
        features=seen.features.reshape(2, 2).tolist(),
        logits=seen.logits.tolist(),
        chances=seen.chances.tolist(),
        loss=seen.loss,
        gradients=step.as_written(gradients).tolist(),
        differences=step.as_written(differences).tolist(),
        agree=np.allclose(gradients, differences, atol=1e-6),
        updated=updated.tolist(),
        loss_after=step.forward(updated, *example).loss,
    )


def example_drawing(symbol: str) -> SymbolDrawing:
    """For whoever cannot draw on the canvas, such as a keyboard's user."""
    strokes = symbols.strokes_of(symbol, np.random.default_rng())
    on_canvas = (stroke * 0.3 + (0.5 + 0.5j) for stroke in strokes)
    return SymbolDrawing(strokes=[[(at.real, at.imag) for at in stroke] for stroke in on_canvas])


def look_inside(
    blueprint: shapes.Blueprint, weights: Sequence[Array], drawing: SymbolDrawing
) -> LookInside:
    strokes = [np.array(stroke) @ np.array([1, 1j]) for stroke in drawing.strokes]
    picture = symbols.rasterised(strokes) if strokes else np.zeros((symbols.SIDE, symbols.SIDE))
    seen = numpy_network.look(blueprint, weights, picture)
    return LookInside(
        picture=_shades(picture).tolist(),
        filters=_shades(weights[0][:, 0]).tolist(),
        activations=[_shades(maps).tolist() for maps in seen.activations],
        chances=seen.chances.tolist(),
        answer=int(seen.chances.argmax()) if strokes else None,
    )


def _shades(values: Array) -> NDArray[np.int64]:
    return np.rint(100 * values / (np.abs(values).max() or 1)).astype(np.int64)
