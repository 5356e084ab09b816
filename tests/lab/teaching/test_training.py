import gzip
import json

import numpy as np
import pytest
import torch
from PIL import Image, ImageDraw

from lab.teaching import blueprints, numpy_network, numpy_training, proximity, symbols
from lab.teaching.experiment import Examples, Experiment
from lab.teaching.shapes import measure, totals
from lab.teaching.training import Trainer, build


@pytest.fixture(autouse=True, scope="module")
def one_thread():
    torch.set_num_threads(1)


@pytest.mark.parametrize(
    "blueprint",
    [
        blueprints.symbol_network(),
        blueprints.symbol_network(pooling=False),
        blueprints.picture_network(),
        blueprints.finger_network(),
        blueprints.proximity_network(),
    ],
)
def test_the_calculator_agrees_with_pytorch(blueprint):
    network = build(blueprint).eval()
    assert sum(each.numel() for each in network.parameters()) == totals(blueprint)[0]
    values = torch.zeros(1, blueprint.channels, blueprint.side, blueprint.side)
    for layer, size in zip(network, measure(blueprint), strict=True):
        values = layer(values)
        assert values.numel() == size.side**2 * size.channels


@pytest.mark.parametrize("pooling", [True, False])
def test_the_symbol_network_learns_in_144_updates_and_numpy_replays_it(pooling):
    experiment, test = symbols.experiment(pooling=pooling)
    sets = experiment.training, experiment.validation, test
    assert [len(each.labels) for each in sets] == [384, 96, 120]
    trainer, updates = Trainer(experiment), []
    first, *_, last = trainer.epochs(on_update=lambda: updates.append(1))
    assert len(updates) == experiment.updates == 144
    assert first.validation.accuracy < 0.6 < last.validation.accuracy
    assert (trainer.answers(test.inputs) == test.labels).mean() >= 0.95

    pictures = test.inputs[:6]
    expected = trainer.network(torch.tensor(pictures).float()).softmax(dim=1).detach().numpy()
    replayed = [
        numpy_network.look(experiment.blueprint, trainer.weights(), p[0]).chances for p in pictures
    ]
    assert np.array(replayed) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("pooling", [True, False])
def test_numpy_finds_the_gradients_that_pytorch_does(pooling):
    blueprint, rng = blueprints.symbol_network(pooling=pooling), np.random.default_rng(0)
    batch = Examples(rng.random((5, 1, 16, 16)), np.array([0, 1, 2, 1, 0]))
    weights, network = numpy_training.random_weights(blueprint, rng), build(blueprint).double()
    for theirs, ours in zip(network.parameters(), weights, strict=True):
        assert theirs.shape == ours.shape
        theirs.data = torch.tensor(ours)
    torch.nn.functional.cross_entropy(
        network(torch.tensor(batch.inputs)), torch.tensor(batch.labels)
    ).backward()
    found = numpy_training.gradients(blueprint, weights, batch)
    for theirs, ours in zip(network.parameters(), found, strict=True):
        assert ours == pytest.approx(theirs.grad.numpy(), abs=1e-9)


def test_the_symbol_network_learns_in_numpy_too():
    experiment, test = symbols.experiment()
    trainer = numpy_training.NumpyTrainer(experiment)
    first, *_, last = trainer.epochs()
    assert first.validation.accuracy < 0.6 < last.validation.accuracy
    assert (trainer.answers(test.inputs) == test.labels).mean() >= 0.95


def test_no_plus_is_turned_into_an_x():
    rng = np.random.default_rng(0)
    for _ in range(200):
        ways = [line[-1] - line[0] for line in symbols.strokes_of("plus", rng)]
        off_square = np.abs(np.angle(np.power(ways, 4), deg=True)) / 4
        assert off_square.mean() < 22.5


def test_a_drawing_looks_the_same_wherever_and_however_large_it_is_drawn():
    strokes = symbols.strokes_of("X", np.random.default_rng(0))
    elsewhere = symbols.rasterised([stroke * 40 + (7 + 300j) for stroke in strokes])
    assert elsewhere == pytest.approx(symbols.rasterised(strokes), abs=1e-6)
    assert symbols.rasterised([np.array([1 + 1j])]).max() > 0.5


def fits(seed):
    experiment = proximity.experiment(epochs=100, seed=seed)
    trainer = Trainer(experiment)
    assert [each.shape for each in trainer.weights()] == [(2, 3), (2, 2)]
    assert max(np.abs(each).max() for each in trainer.weights()) <= 0.1
    list(trainer.epochs())
    return (trainer.answers(experiment.training.inputs) == experiment.training.labels).all()


def test_closer_or_away_fits_its_ten_readings():
    assert fits(seed=0)


@pytest.mark.long
@pytest.mark.timeout(600)
def test_closer_or_away_fits_in_99_runs_of_100():
    assert sum(map(fits, range(100))) >= 99


def plain_picture(strokes):
    page = Image.new("L", (288, 288))
    ends = np.hstack(strokes).max(axis=1, keepdims=True)
    for stroke in strokes:
        centred = stroke + (288 - ends) / 2
        ImageDraw.Draw(page).line(centred.T.ravel().tolist(), fill=255, width=11, joint="curve")
    return np.asarray(page.reduce(9), np.float32)[None] / 255


@pytest.mark.long
@pytest.mark.timeout(900)
def test_the_picture_network_with_one_channel_learns_sketches(real_data):
    with gzip.open(real_data / "hands/sketches/quickdraw-50.ndjson.gz") as file:
        sketches = [json.loads(line) for line in file]
    words, labels = np.unique([each["word"] for each in sketches], return_inverse=True)
    everything = Examples(np.array([plain_picture(each["drawing"]) for each in sketches]), labels)
    order = np.random.default_rng(0).permutation(len(labels))
    test, training = map(everything.rows, np.split(order, [len(order) // 10]))
    blueprint = blueprints.picture_network(len(words))._replace(channels=1)
    trainer = Trainer(Experiment(blueprint, words, training, None, 8, 32, 0.001, seed=0))
    list(trainer.epochs())
    best = trainer.network(torch.tensor(test.inputs)).topk(3).indices.numpy()
    found = best == test.labels[:, None]
    assert found[:, 0].mean() == pytest.approx(0.80, abs=0.03)
    assert found.any(axis=1).mean() == pytest.approx(0.93, abs=0.02)
