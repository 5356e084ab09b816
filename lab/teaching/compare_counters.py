"""What `handplay lab fingers` does."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from lab.hands.commands import fit
from lab.hands.poses import read_data_folder
from lab.markdown import table
from lab.teaching import fingers, outline
from lab.teaching.experiment import accuracy
from lab.teaching.fingers import CountingTrial, FindHands, Method
from lab.teaching.photos import read_photos, split_by_person
from lab.teaching.report import TrainingReport


def compare_counters(
    data: Path, folder: Path, epochs: int, steps: int | None, seed: int, find: FindHands
) -> None:
    split = split_by_person(read_photos(data))
    poses = fingers.without_held_out(read_data_folder(data), split)
    report = TrainingReport("fingers", folder)
    recogniser = fit([poses], start=None, steps=steps, seed=seed)
    people = len({photo.person for photo in split.training})
    trainer = report.train(fingers.experiment(split, epochs, seed), f"photos of {people} people")
    print(f"The landmark recogniser trained on {len(poses):,} poses, none of a held-out person.\n")

    methods: dict[str, Method] = {
        "Outline": outline.count_fingers,
        "Pixels": lambda photo: int(trainer.answers(fingers.network_input(photo)[None])[0]),
        "Landmarks": partial(fingers.count_from_landmarks, recogniser, find),
    }
    trials = list(fingers.compare(methods, split.held_out))
    print(_side_by_side(trials))
    matrices = {
        f"{method}: {_title(trial)}": counts
        for trial in trials
        for method, counts in trial.confusions.items()
    }
    report.draw_confusions(fingers.ANSWERS, matrices)


def _side_by_side(trials: Sequence[CountingTrial]) -> str:
    """No answer counts as wrong."""
    rows = [["Held out", "People", "Photos", *trials[0].confusions, "Landmarks: no answer"]]
    for trial in trials:
        landmarks = trial.confusions["Landmarks"]
        right = [f"{accuracy(counts):.1%}" for counts in trial.confusions.values()]
        sizes = str(trial.people), str(landmarks.sum())
        rows.append([_title(trial), *sizes, *right, str(landmarks[:, -1].sum())])
    return table(rows)


def _title(trial: CountingTrial) -> str:
    return f"{trial.source}, {'tilted' if trial.tilted else 'upright'}"
