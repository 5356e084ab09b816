"""What `handplay evaluate gestures` prints."""

import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from game_rules.errors import UserError
from lab.gestures import report
from lab.gestures.evaluation import score
from lab.gestures.microbit import SensedRecording, TrainedMicrobit
from lab.gestures.recordings import read_recordings
from lab.gestures.trials import EVERYDAY, baseline_trials, by_person, first_few, given_trials
from lab.progress import with_progress


def each_answer(file: Path, train: Path | None) -> Iterator[str]:
    """With no file to learn from, it learns from the first few of each label in this one."""
    takes = _takes(file)
    if train:
        taught = _examples(train)
    else:
        firsts = map(first_few, by_person(t for t in takes if t.label != EVERYDAY).values())
        taught = [take for labelled in firsts for some in labelled.values() for take in some]
        if not taught:
            raise UserError(f"{file} has no labelled gestures to learn from; add --train FILE.")
    microbits: dict[SensedRecording, TrainedMicrobit] = {}
    for trial in given_trials(taught, takes):
        microbits |= dict.fromkeys(trial.tests, TrainedMicrobit(trial.examples))
    for take in takes:
        yield json.dumps(
            {"label": microbits[take].best_match(take), "fired": microbits[take].fired(take)}
        )


def summary(file: Path, train: Path | None, everyday_file: Path | None) -> Iterator[str]:
    takes = _takes(file)
    everyday = [take for take in takes if take.label == EVERYDAY]
    everyday += _takes(everyday_file) if everyday_file else []
    labelled = [take for take in takes if take.label not in (None, EVERYDAY)]
    if not train:
        trials = list(baseline_trials(takes))
    elif labelled or not everyday:
        trials = list(given_trials(_examples(train), labelled))
    else:
        taught = _examples(train)
        trials = [replace(trial, tests=[]) for trial in given_trials(taught, taught)]
    if not trials:
        remedy = "label them, or use --each" if train else "give more, or add --train FILE"
        raise UserError(f"{file} has too few labelled gestures to test on; {remedy}.")
    scores = [score(trial, everyday) for trial in with_progress(trials, "Training")]
    minutes = sum(len(take.recording.samples) / take.recording.rate_hz for take in everyday) / 60
    yield f"Wrong best matches\n\n{report.errors(scores)}\n"
    heading = f"Streamed, with {minutes:.1f} minutes of everyday movement"
    yield f"{heading}\n\n{report.streaming(scores, minutes)}\n"
    for person, table in report.confusions(scores):
        yield f"Confusion for {person}\n\n{table}\n"


def _takes(file: Path) -> list[SensedRecording]:
    return [SensedRecording(recording) for recording in read_recordings(file)]


def _examples(file: Path) -> list[SensedRecording]:
    taught = [take for take in _takes(file) if take.label is not None]
    if not taught:
        raise UserError(f'{file} has no labels to learn from; give each recording a "label".')
    return taught
