"""What `handplay train hands` and `handplay evaluate hands` do, short of parsing their options."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from game_rules.errors import UserError
from game_rules.hands.recogniser import Recogniser
from lab.extras import needing
from lab.files import check_output, write_whole
from lab.hands import report, validation
from lab.hands.evaluation import compare, recogniser_answers
from lab.hands.labels import labelled
from lab.hands.poses import Pose, read_data_folder, read_poses
from lab.progress import progress_bar

STEPS_FROM_SCRATCH = 8000
STEPS_TO_TUNE = 600


def load_recogniser(path: Path | None) -> Recogniser:
    """The recogniser saved in a file, or the bundled one if none is named."""
    if path is None:
        return Recogniser.bundled()
    try:
        return Recogniser.from_bytes(path.read_bytes())
    except OSError as error:
        raise UserError(f"Cannot read {path} ({error.strerror}); check the name.") from None


def train(paths: Sequence[Path], output: Path, steps: int | None, seed: int) -> Recogniser:
    """Train from scratch if a data folder is among the paths; else tune the bundled weights."""
    check_output(output, ".npz", *paths)
    public, own = _read(paths)
    start = None if public else Recogniser.bundled()
    recogniser = fit([poses for poses in (public, own) if poses], start, steps, seed)
    write_whole(output, recogniser.to_bytes())
    return recogniser


def validate(paths: Sequence[Path], steps: int | None, seed: int) -> Iterator[str]:
    """Tables of how training from scratch does on sources, then people, that it left out."""
    public, own = _read(paths)
    poses = public + own
    for title, folds in [
        ("source", validation.by_source(poses)),
        ("group of people who pinch", validation.by_pinching_person(poses)),
    ]:
        results = []
        for fold in folds:
            results.append(compare(fit([fold.trained_on], None, steps, seed), fold.left_out))
            yield f"Left out: {fold.name}\n\n{report.side_by_side(results[-1])}\n"
        if results:
            yield f"Each {title} left out in turn\n"
            yield f"{report.side_by_side(validation.pooled(results))}\n"


def fit(
    sets: Sequence[Sequence[Pose]], start: Recogniser | None, steps: int | None, seed: int
) -> Recogniser:
    """Train, with a progress bar on standard error."""
    examples = [labelled(poses) for poses in sets]
    if not all(len(each.hands) for each in examples):
        raise UserError(
            "No hand there has a label that fits it; give poses with fingers, raised, rps or pinch."
        )
    with needing("lab"):
        from lab.hands import training

    steps = steps or (STEPS_TO_TUNE if start else STEPS_FROM_SCRATCH)
    usable, given = sum(len(each.hands) for each in examples), sum(map(len, sets))
    title = f"{'Tuning' if start else 'Training'} on {usable:,} of {given:,} poses"
    with progress_bar(title, steps) as advance:
        return training.train(examples, steps, seed, start, on_step=advance)


def each_answer(recogniser: Recogniser, poses: Sequence[Pose]) -> Iterator[str]:
    return (json.dumps(answer._asdict()) for answer in recogniser_answers(recogniser, poses))


def summary(recogniser: Recogniser, poses: Sequence[Pose]) -> Iterator[str]:
    comparison = compare(recogniser, poses)
    if not any(tally.total for tally in comparison.ours):
        raise UserError("No hand there has a label to score; add --each to see the answers.")
    found = sum(pose.image is not None for pose in poses)
    yield f"Recogniser {recogniser.version}, on the {found:,} of {len(poses):,} poses with a hand\n"
    yield report.side_by_side(comparison)
    for method, scores in zip(("classic", "ours"), comparison, strict=True):
        for task, tally in (("Finger counts", scores.fingers), ("Moves", scores.moves)):
            if tally.total:
                yield f"\n{task}, {method}\n\n{report.confusion(tally)}"


def _read(paths: Sequence[Path]) -> tuple[list[Pose], list[Pose]]:
    """The poses in the data folders, and those in the files."""
    public = [pose for path in paths if path.is_dir() for pose in read_data_folder(path)]
    own = [pose for path in paths if not path.is_dir() for pose in read_poses(path)]
    return public, own
