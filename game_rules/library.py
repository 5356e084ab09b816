"""What the rooms of one server play with."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from game_rules.hands.recogniser import Recogniser
from game_rules.prompts import Bank
from game_rules.sketches.guesser import Guesser
from game_rules.throws.predictor import Predictor


@dataclass(frozen=True, slots=True)
class Library:
    banks: Mapping[str, Bank]
    recogniser: Recogniser
    predictor: Predictor = field(default_factory=Predictor.bundled)
    guesser: Guesser = field(default_factory=Guesser.bundled)
    is_crowded: Callable[[], bool] = lambda: False
    """Whether so many rooms are playing that a drawing hand should send fewer frames."""
