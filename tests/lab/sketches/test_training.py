import numpy as np
import pytest
import torch

from game_rules.sketches.guesser import SURE_FROM, Guesser
from game_rules.sketches.raster import CHANNELS, SIZE
from lab.sketches import commands
from lab.sketches.evaluation import AS_DRAWN, answer
from lab.sketches.files import Part, read_sketches
from lab.sketches.training import SketchNetwork
from server.lists.prompt_files import bundled_bank_files, read_bank


def test_numpy_gives_the_scores_that_torch_was_trained_to():
    torch.manual_seed(0)
    model, pictures = SketchNetwork(outputs=5), torch.randn(3, SIZE, SIZE, CHANNELS)
    model(pictures + 1)  # Gives batch norm something to fold in.
    expected = model.eval()(pictures).detach().numpy()
    scores = model.network(["cat"]).scores(pictures.numpy())
    np.testing.assert_allclose(scores, expected, atol=1e-4)


def held_out_answers(guesser, real_data, every=1):
    sketches = read_sketches(real_data / "hands" / "sketches" / "quickdraw-50.ndjson.gz")
    held_out, _ = commands.split(sketches[::every], guesser.words, Part.TEST)
    return [answer(guesser, each, AS_DRAWN, np.random.default_rng(0)) for each in held_out]


def test_the_bundled_guesser_names_real_drawings_that_it_never_saw(real_data):
    answers = held_out_answers(Guesser.bundled(), real_data, every=3)
    spoken = [each.right() for each in answers if each.spoken(SURE_FROM)]
    assert np.mean([each.right() for each in answers]) >= 0.92
    assert len(spoken) / len(answers) >= 0.7
    assert np.mean(spoken) >= 0.97


@pytest.mark.long
@pytest.mark.timeout(900)
def test_a_short_training_reaches_the_target(real_data, tmp_path):
    bank = read_bank(commands.BANK, bundled_bank_files()[commands.BANK])
    guesser = commands.train(real_data, bank, tmp_path / "sketches.npz", steps=400, seed=0)
    assert np.mean([each.right() for each in held_out_answers(guesser, real_data)]) >= 0.88
