from pathlib import Path

import pytest

from game_rules.errors import UserError
from lab.hands import commands, validation
from lab.hands.evaluation import Scores, Tally, compare
from lab.hands.poses import Pose, read_data_folder

POSES = [
    Pose.model_validate({"image": None, "source": source, "person": person, "pinch": pinch})
    for source, person in [("a", "Ann"), ("a", "Ben"), ("b", "Cy")]
    for pinch in (True, False)
]


def test_no_source_is_on_both_sides_of_a_fold() -> None:
    folds = validation.by_source(POSES)
    assert [pose for fold in folds for pose in fold.left_out] == POSES
    for name, trained_on, left_out in folds:
        assert {pose.source for pose in left_out} == {name}
        assert name not in {pose.source for pose in trained_on}


def test_no_person_is_on_both_sides_of_a_fold() -> None:
    folds = validation.by_pinching_person(POSES)
    assert [pose for fold in folds for pose in fold.left_out] == POSES
    for _, trained_on, left_out in folds:
        assert {pose.person for pose in left_out}.isdisjoint(pose.person for pose in trained_on)


def test_one_source_is_too_few() -> None:
    with pytest.raises(UserError, match="at least two"):
        validation.by_source(POSES[:2])


def left_out_scores(folds: list[validation.Fold]) -> Scores:
    models = [commands.fit([fold.trained_on], start=None, steps=None, seed=0) for fold in folds]
    return validation.pooled(
        list(map(compare, models, (fold.left_out for fold in folds), strict=True))
    ).ours


def accuracy(tally: Tally) -> float:
    return tally.right / tally.total


@pytest.mark.long
@pytest.mark.timeout(1800)
def test_full_training_meets_its_targets_on_hands_it_never_saw(real_data: Path) -> None:
    poses = read_data_folder(real_data)
    sources = left_out_scores(validation.by_source(poses))
    assert accuracy(sources.fingers) >= 0.93
    assert accuracy(sources.fingers_turned) >= accuracy(sources.fingers) - 0.01
    assert accuracy(sources.moves) >= 0.98
    assert accuracy(sources.fists) >= 0.99
    assert accuracy(left_out_scores(validation.by_pinching_person(poses)).pinches) >= 0.93
