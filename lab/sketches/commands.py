"""What `handplay train sketches` and `evaluate sketches` do, short of parsing their options."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from game_rules.errors import UserError
from game_rules.prompts import Prompt
from game_rules.sketches.guesser import SURE_FROM, Guesser
from lab.extras import needing
from lab.files import check_output, write_whole
from lab.progress import progress_bar, with_progress
from lab.sketches import report
from lab.sketches.classic import Templates
from lab.sketches.evaluation import AS_DRAWN, CONDITIONS, Answer, Condition, answer
from lab.sketches.files import Part, Sketch, read_sketches

STEPS = 6000
_STEPS_BETWEEN_CHECKPOINTS = 500
BANK = "computer.csv"


def load_guesser(path: Path | None) -> Guesser:
    """The guesser saved in a file, or the bundled one if none is named."""
    return Guesser(path.read_bytes) if path else Guesser.bundled()


def train(
    data: Path, bank: Sequence[Prompt], output: Path, steps: int | None, seed: int
) -> Guesser:
    """Learn the words of a prompt bank. Other words teach it when to be quiet."""
    check_output(output, ".npz", data)
    given = read_sketches(data)
    words, sketches = _to_learn(given, bank)
    if len(words) < 2:
        raise UserError(
            f"{data} has too few of the guesser's words; label drawings as {BANK} does."
        )
    with needing("lab"):
        from lab.sketches import training

    steps = steps or STEPS
    title = f"Learning {len(words)} words from {len(sketches):,} of {len(given):,} drawings"
    # Kept apart until the end, so that a run that is cut short spoils no earlier weights.
    checkpoint = output.with_name(f"{output.name}.partial")
    with progress_bar(title, steps) as advance:
        for step, model in enumerate(training.train(sketches, words, steps, seed)):
            if (steps - 1 - step) % _STEPS_BETWEEN_CHECKPOINTS == 0:
                write_whole(checkpoint, model.network(words).to_bytes())
            advance()
    return load_guesser(checkpoint.replace(output))


def split(
    sketches: Sequence[Sketch], words: Sequence[str], part: str
) -> tuple[list[Sketch], list[Sketch]]:
    """The drawings in a part that training leaves out, and those that it uses."""
    parts: dict[str, list[Sketch]] = {each: [] for each in Part}
    for sketch in sketches:
        parts[sketch.part(words)].append(sketch)
    if not parts[part]:
        raise UserError(f"None of those drawings is in the {part} part; leave out --part.")
    return parts[part], parts[Part.TRAINING]


def each_answer(guesser: Guesser, sketches: Sequence[Sketch]) -> Iterator[str]:
    for sketch in sketches:
        yield json.dumps({"words": [word for word, _ in guesser.guess(sketch.strokes)]})


def summary(
    guesser: Guesser, sketches: Sequence[Sketch], training: Sequence[Sketch], simulate: bool
) -> Iterator[str]:
    """`training` teaches the baseline only."""
    labelled = [sketch for sketch in sketches if sketch.word]
    known = [sketch for sketch in labelled if sketch.word in guesser.words]
    if not labelled:
        raise UserError("No drawing there has a word to score; add --each to see the answers.")
    yield (
        f"Guesser {guesser.version}, on {len(known):,} drawings of its words and "
        f"{len(labelled) - len(known):,} of other words. It speaks from {SURE_FROM}."
    )
    conditions = CONDITIONS if simulate else [AS_DRAWN]
    results = {condition: _answers(guesser, labelled, condition) for condition in conditions}
    yield f"\n{report.by_condition(results)}\n"
    if simulate:
        yield "Every row but the first is simulated."
    if known:
        yield _baseline(known, [sketch for sketch in training if sketch.word in guesser.words])
    pooled = [each for answers in results.values() for each in answers]
    yield f"\nAll of the above, at other thresholds\n\n{report.by_threshold(pooled)}"
    if known:
        yield f"\n{AS_DRAWN.title}, by word\n\n{report.by_word(results[AS_DRAWN])}"


def _to_learn(sketches: Sequence[Sketch], bank: Sequence[Prompt]) -> tuple[list[str], list[Sketch]]:
    """The words to learn, and the drawings to train on."""
    words = {prompt.text for prompt in bank}
    # A mug, taught as "something else", would make the guesser doubt every cup.
    synonyms = {other for prompt in bank for other in prompt.other_answers}
    usable = [each for each in sketches if each.word and each.strokes and each.word not in synonyms]
    taught = [sketch for sketch in usable if sketch.part(words) is Part.TRAINING]
    return sorted(words & {sketch.word for sketch in taught}), taught


def _answers(guesser: Guesser, sketches: Sequence[Sketch], condition: Condition) -> list[Answer]:
    rng = np.random.default_rng(0)
    shown = with_progress(sketches, condition.title, len(sketches))
    return [answer(guesser, sketch, condition, rng) for sketch in shown]


def _baseline(sketches: Sequence[Sketch], training: Sequence[Sketch]) -> str:
    if not training:
        [(commonest, _)] = Counter(sketch.word for sketch in sketches).most_common(1)
        right = report.percent(sketch.word == commonest for sketch in sketches)
        return f"Baseline, always the commonest word (--train gives a better one): {right} top-1."
    templates = Templates(training)
    right = report.percent(templates.guess(strokes) == word for word, strokes in sketches)
    return f"Baseline, the nearest average of {len(training):,} drawings: {right} top-1."
