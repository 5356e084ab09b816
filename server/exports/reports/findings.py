"""What a teacher can act on after a lesson. What is void, struck out or excused is left out."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from statistics import median

from game_rules.game import Outcome
from game_rules.model import SeatId
from server.exports.guesses import guesses_in
from server.exports.lessons import LoggedLesson, LoggedRound


@dataclass(slots=True)
class Question:
    """A prompt or a sum, over every time that it was asked."""

    text: str
    asked: int = 0
    missed_by: list[str] = field(default_factory=list)
    wrong_answers: Counter[str] = field(default_factory=Counter)
    answers_ms: list[int] = field(default_factory=list)
    unanswered: int = 0

    @property
    def right(self) -> int:
        return self.asked - len(self.missed_by)

    @property
    def median_s(self) -> float | None:
        return median(self.answers_ms) / 1000 if self.answers_ms else None


@dataclass(slots=True)
class PupilSums:
    asked: int = 0
    missed: list[Outcome] = field(default_factory=list)
    unanswered: int = 0


def prompts_by_hardness(lesson: LoggedLesson) -> list[Question]:
    """Those that somebody missed. A guess that only one pupil made may be a remark, so it goes."""
    prompts: dict[str, Question] = {}
    guessers: defaultdict[tuple[str, str], set[SeatId]] = defaultdict(set)
    for played, outcomes in _counted(lesson, "air-art"):
        tried = [each for each in outcomes if each.outcome in ("guessed", "missed")]
        if tried and played.one_camera:  # Only one team can get it.
            tried = [max(tried, key=lambda each: each.points)]
        if not tried:
            continue
        question = prompts.setdefault(played.started.prompt, Question(played.started.prompt))
        question.asked += len(tried)
        for each in tried:
            if isinstance(answer_ms := each.facts.get("answer_ms"), int) and each.points:
                question.answers_ms.append(answer_ms)
            else:
                question.missed_by.append(_who(lesson, played, each))
        counted = {each.seat for each in tried}
        for guess in guesses_in(lesson, played):
            if guess.text and guess.seat in counted and guess.verdict in ("wrong", "close"):
                guessers[question.text, guess.text.casefold()].add(guess.seat)
    for (prompt, text), seats in guessers.items():
        if len(seats) > 1:
            prompts[prompt].wrong_answers[text] = len(seats)
    missed = (question for question in prompts.values() if question.missed_by)
    return sorted(missed, key=lambda q: (q.right / q.asked, -(q.median_s or 0)))


def sums_missed(lesson: LoggedLesson) -> tuple[list[Question], dict[str, PupilSums]]:
    """A sum is missed if the first try was wrong. Giving no answer is counted apart."""
    sums: dict[str, Question] = {}
    pupils: defaultdict[str, PupilSums] = defaultdict(PupilSums)
    for played, outcomes in _counted(lesson, "finger-maths"):
        for each in outcomes:
            name, text = _who(lesson, played, each), str(each.facts.get("prompt"))
            question, first_try = sums.setdefault(text, Question(text)), each.facts.get("first_try")
            for tally in (question, pupils[name]):
                tally.asked += first_try is not None
                tally.unanswered += first_try is None
            if first_try not in (None, each.facts.get("answer")):
                question.missed_by.append(name)
                question.wrong_answers[str(first_try)] += 1
                pupils[name].missed.append(each)
    missed = [question for question in sums.values() if question.missed_by]
    return sorted(missed, key=lambda q: -len(q.missed_by)), dict(sorted(pupils.items()))


def _counted(lesson: LoggedLesson, game: str) -> Iterator[tuple[LoggedRound, list[Outcome]]]:
    for played in lesson.rounds:
        counted = [e for e in played.outcomes if e.counts and e.outcome != "not_reached"]
        if played.started.game == game and _was_tried(played, counted):
            yield played, counted


def _who(lesson: LoggedLesson, played: LoggedRound, outcome: Outcome) -> str:
    """By their name on the class list, so that two seats of one pupil are one person."""
    if not (seat := outcome.seat):
        return ""
    return lesson.people(seat)[played.started.holders.get(seat, 0)].name


def _was_tried(played: LoggedRound, outcomes: list[Outcome]) -> bool:
    """A round that was cut short before anyone answered says nothing of how hard it was."""
    return played.ended.reason == "time_up" or any(
        each.points or each.facts.get("guesses") or each.facts.get("first_try") is not None
        for each in outcomes
    )
