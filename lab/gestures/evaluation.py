"""Scores one trial: best matches beside the classic learner's, and what fires when streamed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from lab.gestures.classic import ClassicLearner
from lab.gestures.microbit import SensedRecording, TrainedMicrobit
from lab.gestures.trials import Trial

JUDGES = ("Classic", "Network", "Nearest example", "Combined")


@dataclass
class TrialScore:
    trial: Trial
    confusion: Counter[tuple[str, str]] = field(default_factory=Counter)
    """How often each true label got each combined answer."""
    wrong: Counter[str] = field(default_factory=Counter)
    """By judge."""
    streamed: Counter[str] = field(default_factory=Counter)
    """Gestures by what they fired: "right" (once), "wrong" (or more than once) or "nothing"."""
    moving: Counter[bool] = field(default_factory=Counter)
    """The gestures that are not poses, by whether they fired rightly."""
    false_events: int = 0


def score(trial: Trial, everyday: Sequence[SensedRecording]) -> TrialScore:
    microbit, classic = TrainedMicrobit(trial.examples), ClassicLearner(trial.examples, trial.seed)
    result = TrialScore(trial, false_events=sum(len(microbit.fired(take)) for take in everyday))
    for take in trial.tests:
        assert take.label is not None
        answers = {"Classic": classic.best_match(take)} | microbit.answers(take)
        result.confusion[take.label, answers["Combined"]] += 1
        for judge in JUDGES:
            result.wrong[judge] += answers[judge] != take.label
        if take.recording.is_gesture:
            fired = microbit.fired(take)
            result.streamed[
                "right" if fired == [take.label] else "wrong" if fired else "nothing"
            ] += 1
            if not take.is_pose:
                result.moving[fired == [take.label]] += 1
    return result
