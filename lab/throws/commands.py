"""What `handplay train throws` and `evaluate throws` do, short of parsing their options."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from game_rules.errors import UserError
from game_rules.throws.classic import ROUNDS_FOR_EACH_MOVE
from game_rules.throws.motion import MotionModel
from game_rules.throws.predictor import Predictor
from game_rules.throws.scoring import commonest
from lab.extras import needing
from lab.files import check_output, write_whole
from lab.hands.labels import labelled
from lab.hands.poses import Pose, read_data_folder
from lab.hands.validation import by_source
from lab.progress import progress_bar, tell
from lab.throws import report, validation
from lab.throws.clips import ThrowClip, read_clips
from lab.throws.evaluation import classic_model, classic_moves, moves_of, our_guesses, score
from lab.throws.joints import real_poses, varied_poses

STEPS = 8000
_PLAYERS_FOR_EACH_SOURCE = 24
_TOO_LITTLE = f"needs {ROUNDS_FOR_EACH_MOVE} training clips of each move with enough frames"


def load_predictor(path: Path | None) -> Predictor:
    """The predictor saved in a file, or the bundled one if none is named."""
    return Predictor(MotionModel.from_bytes(path.read_bytes())) if path else Predictor.bundled()


def read_labelled(path: Path) -> list[ThrowClip]:
    clips = read_clips(path)
    if not any(clip.move for clip in clips):
        raise UserError(
            f"No clip in {path} is labelled rock, paper or scissors; add labels, "
            "or evaluate it with --each."
        )
    return clips


def train(data: Path, output: Path, steps: int | None, seed: int) -> MotionModel:
    check_output(output, ".npz", data)
    model = _fit(read_data_folder(data), steps, seed)
    write_whole(output, model.to_bytes())
    return model


def validate(data: Path, steps: int | None, seed: int) -> Iterator[str]:
    """Tables of how training does on throws generated from each source that it left out."""
    settings = (validation.DOWNSWINGS, validation.ROUNDS)
    results = []
    for fold in by_source(read_data_folder(data)):
        rng = np.random.default_rng(seed + 1)
        poses = real_poses(labelled(fold.left_out), rng)
        predictor = Predictor(_fit(fold.trained_on, steps, seed))
        results.append(
            [
                validation.measure(predictor, poses, setting, _PLAYERS_FOR_EACH_SOURCE, rng)
                for setting in settings
            ]
        )
        for setting, scores in zip(settings, results[-1], strict=True):
            yield f"Left out: {fold.name}. Generated throws: {setting.name}\n"
            yield f"{report.by_lead(scores)}\n"
    for setting, *folds in zip(settings, *results, strict=True):
        yield f"Each source left out in turn. Generated throws: {setting.name}\n"
        yield f"{report.by_lead(validation.pooled(folds))}\n"


def each_answer(
    predictor: Predictor | None,
    clips: Sequence[ThrowClip],
    training: Sequence[ThrowClip],
    lead_ms: float,
) -> Iterator[str]:
    """Ours, or without a predictor the classic model's."""
    if predictor:
        moves = moves_of(our_guesses(predictor, clips, training, lead_ms))
    else:
        model = classic_model(training, lead_ms)
        if model is None:
            tell(f"The classic model {_TOO_LITTLE}; add more to --train.")
        moves = classic_moves(model, clips, lead_ms)
    return (json.dumps({"move": move}) for move in moves)


def summary(
    predictor: Predictor, clips: Sequence[ThrowClip], training: Sequence[ThrowClip], lead_ms: float
) -> Iterator[str]:
    model = classic_model(training, lead_ms)
    guesses = our_guesses(predictor, clips, training, lead_ms)
    scores = {
        "Classic": score(clips, classic_moves(model, clips, lead_ms)),
        "Ours": score(clips, moves_of(guesses)),
    }
    apart = {
        f"Ours by {basis}": score(
            clips, [guess.move if guess and guess.by == basis else None for guess in guesses]
        )
        for basis in ("motion", "habit")
    }
    taught = [clip.move for clip in training if clip.move]
    yield (
        f"Predictor {predictor.version}, {lead_ms:g} ms before the last frame, on the "
        f"{scores['Ours'].coverage.whole:,} of {len(clips):,} clips labelled with a move"
    )
    if not training:
        yield "No training: the classic model is its artificial preset."
    else:
        yield f"Trained on the {len(taught):,} of {len(training):,} clips labelled with a move."
    if model is None:
        yield f"The classic model {_TOO_LITTLE}, so it predicts nothing."
    yield f"\n{report.side_by_side(scores | apart, commonest(taught))}"
    for name, each in scores.items():
        yield f"\n{name}\n\n{report.confusion(each)}"


def _fit(poses: Sequence[Pose], steps: int | None, seed: int) -> MotionModel:
    """Train, with a progress bar on standard error."""
    rng = np.random.default_rng(seed)
    joints = varied_poses(labelled(poses), rng)
    with needing("lab"):
        from lab.throws import training

    steps = steps or STEPS
    with progress_bar(f"Training on throws made from {len(poses):,} poses", steps) as advance:
        return training.train(joints, steps, rng, on_step=advance)
