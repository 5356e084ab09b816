"""Both predictors' answers for a file of clips, by the code that decides in play."""

from collections.abc import Iterable, Sequence

from game_rules.hands.reading import Move
from game_rules.throws.classic import Centroids, features
from game_rules.throws.moves import Prediction
from game_rules.throws.predictor import Predictor
from game_rules.throws.scoring import Score
from lab.throws.clips import ThrowClip


def our_guesses(
    predictor: Predictor, clips: Sequence[ThrowClip], training: Sequence[ThrowClip], lead_ms: float
) -> list[Prediction | None]:
    examples = predictor.study([clip.trace for clip in training])
    past = [
        (example, clip.move, clip.person)
        for example, clip in zip(examples, training, strict=True)
        if clip.move
    ]
    pupils = predictor.prepare_together(past, [clip.person for clip in clips], lead_ms)
    return predictor.predict([clip.trace.until(-lead_ms) for clip in clips], pupils, lead_ms)


def classic_model(training: Sequence[ThrowClip], lead_ms: float) -> Centroids | None:
    """The artificial preset if there is no training; None if there is too little."""
    if not training:
        return Centroids.artificial()
    rows = ((features(clip.trace, -lead_ms), clip.move) for clip in training)
    return Centroids.fit([(row, move) for row, move in rows if move and not isinstance(row, str)])


def classic_moves(
    model: Centroids | None, clips: Sequence[ThrowClip], lead_ms: float
) -> list[Move | None]:
    rows = (features(clip.trace, -lead_ms) for clip in clips)
    return [None if model is None or isinstance(row, str) else model.predict(row) for row in rows]


def moves_of(guesses: Iterable[Prediction | None]) -> list[Move | None]:
    return [guess.move if guess else None for guess in guesses]


def score(clips: Sequence[ThrowClip], answers: Sequence[Move | None]) -> Score:
    """On the clips that have a label."""
    pairs = zip(clips, answers, strict=True)
    return Score.of((clip.move, answer) for clip, answer in pairs if clip.move)
