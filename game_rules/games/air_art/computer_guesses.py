"""What the computer has called out about one board."""

from dataclasses import dataclass, field

from game_rules.games.air_art.views import RivalView
from game_rules.text.judge import Judgement


@dataclass(slots=True)
class ComputerGuesses:
    calls: dict[str, Judgement] = field(default_factory=dict)
    answer_ms: int | None = None
    points: int = 0
    """What a pupil would have scored. It counts only for an artist with no other guessers."""

    def view(self, *, sees_board: bool) -> RivalView:
        """As with a pupil's, a guess that is right or nearly so reaches nobody."""
        wrong = [word for word, verdict in self.calls.items() if verdict is Judgement.WRONG]
        return RivalView(
            guess=wrong[-1] if wrong and sees_board and self.answer_ms is None else None,
            answer_ms=self.answer_ms,
        )
