"""What the games' sections of a report share. Void, struck-out and excused play is left out."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from statistics import median

from game_rules.history.lessons import LoggedLesson, LoggedRound
from game_rules.round import Outcome
from game_rules.text.catalogue import Phrase


@dataclass(slots=True)
class Question:
    """A prompt or a sum, over every time that it was asked."""

    text: str
    asked: int = 0
    missed_by: list[str | Phrase] = field(default_factory=list)
    wrong_answers: Counter[str] = field(default_factory=Counter)
    answers_ms: list[int] = field(default_factory=list)
    unanswered: int = 0

    @property
    def right(self) -> int:
        return self.asked - len(self.missed_by)

    @property
    def median_s(self) -> float | None:
        return median(self.answers_ms) / 1000 if self.answers_ms else None


def rounds_tried(
    lesson: LoggedLesson, game: str, answered: Callable[[Outcome], object]
) -> Iterator[tuple[LoggedRound, list[Outcome]]]:
    """A round that was cut short before anyone answered says nothing of how hard it was."""
    for played in lesson.rounds_of(game):
        counted = [each for each in played.outcomes if each.counts]
        if played.ended.reason == "time_up" or any(e.points or answered(e) for e in counted):
            yield played, counted


def listed_name(lesson: LoggedLesson, played: LoggedRound, outcome: Outcome) -> str:
    """By their name on the class list, so that two seats of one pupil are one person."""
    if not (seat := outcome.seat):
        return ""
    return lesson.people(seat)[played.started.holders.get(seat, 0)].name
