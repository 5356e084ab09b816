"""The generator, and the predictor on what it generates."""

import numpy as np
import pytest

from game_rules.hands.recogniser import Recogniser
from game_rules.throws.motion import distances
from game_rules.throws.moves import MOVES
from game_rules.throws.predictor import Predictor
from lab.hands.labels import labelled
from lab.hands.poses import read_data_folder
from lab.hands.synthetic import synthetic
from lab.hands.validation import by_source
from lab.throws.evaluation import moves_of, our_guesses, score
from lab.throws.joints import real_poses, to_hands, to_joints, varied_poses
from lab.throws.validation import DOWNSWINGS, generated_clips, measure

CLASSIC = "Classic, trained on 45 a player"
UNTRAINED, TRAINED = "Ours, untrained", "Ours, trained on 45 a player"


@pytest.fixture(scope="module")
def poses():
    rng = np.random.default_rng(0)
    return real_poses(synthetic(1000, rng), rng)


def test_joints_give_back_the_hand():
    hands = synthetic(50, np.random.default_rng(0)).hands
    assert to_hands(to_joints(hands)) == pytest.approx(hands, abs=1e-5)


def test_a_generated_throw_travels_as_a_fist_and_ends_as_its_move(poses):
    clips = generated_clips(poses, DOWNSWINGS, 100, 3, np.random.default_rng(0))
    first, last = (
        Recogniser.bundled().read(np.array([clip.trace.image[frame] for clip in clips]))
        for frame in (0, -1)
    )
    assert np.mean([hand.move == "rock" for hand in first]) > 0.7
    assert np.mean([hand.move == clip.move for hand, clip in zip(last, clips, strict=True)]) > 0.9


def test_the_generator_gives_nothing_away_before_the_hand_moves(poses):
    early = DOWNSWINGS._replace(frames=20)
    clips = generated_clips(poses, early, 300, 3, np.random.default_rng(0))
    assert (
        score(clips, moves_of(our_guesses(Predictor.bundled(), clips, [], 400))).named.value < 0.42
    )


def test_ours_beats_the_trained_classic_model_and_gains_from_training(poses):
    setting = DOWNSWINGS._replace(leads_ms=(60, 90))
    scores = measure(Predictor.bundled(), poses, setting, 10, np.random.default_rng(0))
    for each in scores.values():
        assert each[CLASSIC].named < each[UNTRAINED].named < each[TRAINED].named


def test_training_is_no_worse_than_a_classifier_alone_on_hands_unlike_the_generated(poses):
    """The tracker is made to swap the index and little fingers."""
    clips = generated_clips(poses, DOWNSWINGS, 5, 120, np.random.default_rng(0))
    for clip in clips:
        clip.trace.image[:] = clip.trace.image[:, np.r_[:5, 17:21, 9:17, 5:9]]
    training, tested = clips[:300], clips[300:]

    rows = distances(np.array([clip.trace.until(-90).image[-1] for clip in clips]))
    rows = (rows - rows[:300].mean(axis=0)) / rows[:300].std(axis=0)
    played = np.array([[clip.move == move for move in MOVES] for clip in training])
    alone = []
    for ridge in (1, 10, 100, 1000):
        votes = np.linalg.solve(rows[:300] @ rows[:300].T + ridge * np.eye(300), played)
        answers = [MOVES[move] for move in (rows[300:] @ rows[:300].T @ votes).argmax(axis=1)]
        alone.append(score(tested, answers).named)
    ours = score(tested, moves_of(our_guesses(Predictor.bundled(), tested, training, 90)))
    assert ours.named >= max(alone)


@pytest.mark.long
def test_the_recipe_carries_over_to_a_source_left_out(real_data):
    from lab.throws.training import train

    rng = np.random.default_rng(0)
    fold = next(each for each in by_source(read_data_folder(real_data)) if each.name == "rps-cv")
    model = train(varied_poses(labelled(fold.trained_on), rng), 3000, rng, lambda: None)
    left_out = real_poses(labelled(fold.left_out), rng)
    for each in measure(Predictor(model), left_out, DOWNSWINGS, 24, rng).values():
        assert each[CLASSIC].named < each[UNTRAINED].named <= each[TRAINED].named
