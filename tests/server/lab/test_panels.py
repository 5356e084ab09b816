from decimal import ROUND_HALF_UP, Decimal

import pytest

from lab.teaching import filters, step
from server.lab import panels
from server.lab.bodies import Misfit, ShapeQuestion, StepQuestion


def shown(value, places=3):
    return Decimal(f"{value:.{places}f}")


def test_the_blur_adds_up_to_one_as_its_fields_show_it():
    assert sum(shown(weight, 2) for row in filters.KERNELS["blur"] for weight in row) == 1


@pytest.mark.parametrize("rate", [0.01, 0.1, 1])
def test_every_step_can_be_checked_on_paper_from_the_figures_shown(rate):
    picture, parameters = [[1, 0, 0], [1, 1, 0], [0, 1, 1]], list(step.START)
    for _ in range(20):
        question = StepQuestion(picture=picture, truth=0, learning_rate=rate, parameters=parameters)
        working = panels.take_step(question)
        under_ink = [parameters[place] for place in (0, 2, 3, 4)]
        assert sum(map(shown, under_ink)) == shown(working.responses[0][0])
        for old, gradient, new in zip(parameters, working.gradients, working.updated, strict=True):
            on_paper = shown(old) - shown(rate) * shown(gradient)
            assert on_paper.quantize(Decimal("0.001"), ROUND_HALF_UP) == shown(new)
        assert working.loss_after <= working.loss
        parameters = working.updated


def test_a_misfit_names_its_own_layer_and_those_before_it_are_still_measured():
    layers = [{"kind": "conv", "window": 3}, {"kind": "relu"}, {"kind": "pool", "window": 3}]
    working = panels.measure_shapes(ShapeQuestion(side=4, channels=1, layers=layers))
    assert working.misfit == Misfit(layer=2, window=3, side=2)
    assert [size.side for size in working.sizes] == [2, 2]
