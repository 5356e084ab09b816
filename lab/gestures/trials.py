"""Divides recordings into what a micro:bit is taught and what it is then tested on."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, islice

import numpy as np

from lab.gestures.microbit import SensedRecording

GESTURES_IN_A_TRIAL = 4
MOST_TRIALS = 10
MANY_EXAMPLES, FEW_EXAMPLES = 12, 5
ENOUGH_FOR_MANY, ENOUGH_FOR_FEW = 20, 9
EVERYDAY = "none"
EVERYONE = "everyone"
_MOST_SETS_TO_SHUFFLE = 1_000_000

ByLabel = dict[str, list[SensedRecording]]


@dataclass(frozen=True)
class Trial:
    person: str
    examples_each: str
    examples: ByLabel
    tests: list[SensedRecording]
    seed: int = 0


def by_person(takes: Iterable[SensedRecording]) -> dict[str, ByLabel]:
    """The labelled recordings, in file order."""
    people: dict[str, ByLabel] = {}
    for take in takes:
        if take.label is not None:
            people.setdefault(person_of(take), {}).setdefault(take.label, []).append(take)
    return people


def person_of(take: SensedRecording) -> str:
    return take.recording.person or EVERYONE


def baseline_trials(takes: Sequence[SensedRecording]) -> Iterator[Trial]:
    """The baseline's protocol: for each person, up to ten fixed sets of four gestures.

    Someone with too few recordings for that gets one trial of all their gestures.
    """
    for person, labelled in by_person(take for take in takes if take.label != EVERYDAY).items():
        plenty = min(map(len, labelled.values())) >= ENOUGH_FOR_MANY
        sizes = (MANY_EXAMPLES, FEW_EXAMPLES) if plenty else (FEW_EXAMPLES,)
        sets = _sets_of_four(labelled)
        for size in sizes:
            for seed, labels in enumerate(sets):
                examples = {label: labelled[label][:size] for label in labels}
                tests = [take for label in labels for take in labelled[label][sizes[0] :]]
                yield Trial(person, str(size), examples, tests, seed)
        if not sets:
            examples = first_few(labelled)
            tests = [t for label, all_ in labelled.items() for t in all_[len(examples[label]) :]]
            if tests:
                yield Trial(person, _range_of(examples), examples, tests)


def given_trials(
    taught: Sequence[SensedRecording], takes: Sequence[SensedRecording]
) -> Iterator[Trial]:
    """Each person is tested on a learner taught by themselves if possible, or else by everyone."""
    teachers = by_person(taught)
    everyone: ByLabel = {}
    for labelled in teachers.values():
        for label, examples in labelled.items():
            everyone.setdefault(label, []).extend(examples)
    tests: dict[str, list[SensedRecording]] = {}
    for take in takes:
        known = person_of(take) in teachers
        teacher = person_of(take) if known else next(iter(teachers)) if len(teachers) == 1 else ""
        tests.setdefault(teacher, []).append(take)
    for teacher, theirs in tests.items():
        examples_given = teachers.get(teacher, everyone)
        yield Trial(teacher or EVERYONE, _range_of(examples_given), examples_given, theirs)


def first_few(labelled: ByLabel) -> ByLabel:
    """Five of each gesture, or half where there are not ten."""
    return {
        label: takes[: min(FEW_EXAMPLES, math.ceil(len(takes) / 2))]
        for label, takes in labelled.items()
    }


def _sets_of_four(labelled: ByLabel) -> list[tuple[str, ...]]:
    usable = sorted(label for label, takes in labelled.items() if len(takes) >= ENOUGH_FOR_FEW)
    sets = list(islice(combinations(usable, GESTURES_IN_A_TRIAL), _MOST_SETS_TO_SHUFFLE))
    return [sets[index] for index in np.random.default_rng(0).permutation(len(sets))[:MOST_TRIALS]]


def _range_of(examples: ByLabel) -> str:
    fewest, most = min(map(len, examples.values())), max(map(len, examples.values()))
    return str(most) if fewest == most else f"{fewest}-{most}"
