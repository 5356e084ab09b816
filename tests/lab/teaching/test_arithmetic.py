import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game_rules.errors import UserError
from lab.teaching import blueprints, filters, step
from lab.teaching.shapes import Blueprint, LayerPlan, measure, totals

PICTURE = np.array([[1, 0, 0], [1, 1, 0], [0, 1, 1]], dtype=float)


@pytest.mark.parametrize(("row", "response"), [([0, 0, 1], 3), ([1, 0, 0], -3), ([1, 1, 1], 0)])
def test_an_edge_kernel_is_not_flipped(row, response):
    picture, kernel = np.array([row] * 3), np.array(filters.KERNELS["upright"])
    assert kernel.tolist() == [[-1, 0, 1]] * 3
    assert filters.respond(picture, kernel).tolist() == [[response]]
    assert filters.products(picture, kernel)[0, 0].tolist() == [[-row[0], 0, row[2]]] * 3


def test_relu_and_pooling():
    values = np.array([[-5, -1, 2, 0], [-2, -3, 7, -9]])
    assert filters.max_pool(values).tolist() == [[-1, 7]]
    assert filters.max_pool(filters.relu(values)).tolist() == [[0, 7]]


@given(*[st.integers(*ends) for ends in [(9, 40), (1, 9), (1, 5), (0, 4), (1, 9), (1, 9)]])
def test_a_convolution_has_an_output_wherever_its_window_fits(side, window, stride, pad, ins, outs):
    conv = LayerPlan(kind="conv", window=window, stride=stride, padding=pad, outputs=outs)
    (size,) = measure(Blueprint(side, ins, [conv]))
    assert size.side == len(range(-pad, side + pad - window + 1, stride))
    assert size.parameters == (window * window * ins + 1) * outs


def test_a_window_that_does_not_fit_is_explained():
    with pytest.raises(UserError, match="window of 5 does not fit on 4"):
        totals(Blueprint(4, 1, [LayerPlan(kind="conv", window=5)]))


def parameters_by_layer(blueprint):
    return [size.parameters for size in measure(blueprint) if size.parameters]


def test_the_symbol_network_has_its_published_size():
    network = blueprints.symbol_network()
    assert parameters_by_layer(network) == [80, 876, 327]
    assert totals(network) == (1_283, 49_860)
    assert list(measure(network))[-2].receptive_field == 10


def test_the_picture_network_has_its_published_size():
    network = blueprints.picture_network()
    assert parameters_by_layer(network) == [896, 18_496, 262_208, 650]
    assert totals(network)[0] == 282_250


@pytest.mark.parametrize("logits", [[2, 1, 0], [1002, 1001, 1000]])
def test_softmax_and_loss(logits):
    log_chances = step.log_softmax(np.array(logits, dtype=float))
    assert np.exp(log_chances) == pytest.approx([0.665241, 0.244728, 0.090031], abs=1e-6)
    assert -log_chances[1] == pytest.approx(1.407606, abs=1e-6)


@pytest.mark.parametrize("seed", range(8))
def test_all_15_gradients_match_central_differences(seed):
    rng = np.random.default_rng(seed)
    case = rng.normal(size=len(step.START)), rng.random((3, 3)), seed % 2
    assert len(step.backward(*case)) == 15
    assert step.backward(*case) == pytest.approx(step.central_differences(*case), abs=1e-7)


def test_a_step_moves_every_parameter_at_once_and_lowers_the_loss():
    before = np.array(step.START)
    gradients = step.backward(before, PICTURE, 0)
    after = step.updated(before, gradients, 0.1)
    assert before - after == pytest.approx(0.1 * gradients, abs=0.0006)
    assert step.forward(after, PICTURE, 0).loss < step.forward(before, PICTURE, 0).loss
