"""One pupil's way through a round's problems."""

from dataclasses import dataclass, field

from game_rules.attendance import Attendance, time_lost_ms
from game_rules.games.finger_maths.actions import Answer
from game_rules.games.finger_maths.problems import Problem
from game_rules.games.finger_maths.settings import FEEDBACK_MS, POINTS_BY_TRY, MathsSetup
from game_rules.games.finger_maths.views import Verdict
from game_rules.hands.counter import FingerCounter
from game_rules.model import Facts, Input
from game_rules.points import rounded
from game_rules.protocol import PULSE_EVERY_MS
from game_rules.round import REPEAT, Entrant, Outcome

FACTS = ("problem", "problem_kind", "answer", "first_try", "second_try")


@dataclass(slots=True)
class Attempt:
    problem: Problem
    most_tries: int = len(POINTS_BY_TRY)
    tries: list[int] = field(default_factory=list)
    points: int = 0
    input: Input | None = None
    answer_ms: int | None = None
    tried_ms: int | None = None
    """When the latest try arrived."""

    @property
    def right(self) -> bool:
        return self.problem.answer in self.tries

    @property
    def done(self) -> bool:
        return self.right or len(self.tries) == self.most_tries

    @property
    def verdict(self) -> Verdict:
        return "right" if self.right else "wrong" if self.tries else "no_answer"


class Worksheet:
    def __init__(
        self, entrant: Entrant, setup: MathsSetup, begins_ms: int, *, late: bool = False
    ) -> None:
        self._late = late
        self.attendance = Attendance(entrant)
        self.attempts = [Attempt(problem, setup.tries) for problem in setup.problems]
        self.counter = FingerCounter(setup.up_to)
        self.number = 1
        """Of the problem in front of them."""
        self.turns_page_ms: int | None = None
        self._began_ms = begins_ms
        settings = setup.settings
        has_bonus = settings.speed_points and not settings.own_pace
        self._bonus_ms = settings.problem_seconds * 1000 if has_bonus else None
        """How long the bonus for speed takes to run out."""

    @property
    def attempt(self) -> Attempt:
        return self.attempts[self.number - 1]

    @property
    def finished(self) -> bool:
        return self.attempts[-1].done

    def had_seen_problem(self, captured_ms: int) -> bool:
        """Whether a frame from that time can be meant for the problem in front of them.

        A page sends no frames between problems, unless it stalled too early to be told to stop.
        """
        since_ms = self.attendance.stalled_since_ms
        was_cut_off = since_ms is not None and since_ms <= self._began_ms - PULSE_EVERY_MS
        return captured_ms >= self._began_ms and not was_cut_off

    @property
    def awaits_verdict(self) -> bool:
        """Their latest try came out of a stall, so they have yet to be told that it was wrong."""
        since_ms, tried_ms = self.attendance.stalled_since_ms, self.attempt.tried_ms
        return since_ms is not None and tried_ms is not None and since_ms < tried_ms

    def answer(self, answer: Answer, now: int, closing_ms: int | None) -> Facts:
        attempt = self.attempt
        if answer.problem != self.number or attempt.done or answer.number in attempt.tries:
            return REPEAT
        worth = POINTS_BY_TRY[len(attempt.tries)]
        taken_ms = self._taken_ms(self.attendance.made_ms(answer.made_ms, now, closing_ms))
        attempt.tries.append(answer.number)
        attempt.input, attempt.answer_ms, attempt.tried_ms = answer.input, taken_ms, now
        if attempt.right:
            speed_share = (self._bonus_ms - taken_ms) / self._bonus_ms if self._bonus_ms else 0
            attempt.points = worth + rounded(worth * speed_share)
        if attempt.done and not self.finished:
            self.turns_page_ms = now + FEEDBACK_MS
        return {"verdict": attempt.verdict, "points": attempt.points}

    def turn_page(self, now: int) -> None:
        self.number += 1
        self.turns_page_ms, self._began_ms = None, now
        self.counter.distrust_next()

    def outcomes(self) -> list[Outcome]:
        """A latecomer who tries nothing does not count, or anyone could sink a team by joining."""
        counts = not self._late or bool(self.attempts[0].tries)
        return [
            self.attendance.outcome(
                attempt.verdict if number <= self.number else "not_reached",
                attempt.points,
                attempt_facts(number, attempt),
                counts=counts,
                done=attempt.done,
            )
            for number, attempt in enumerate(self.attempts, start=1)
        ]

    def _taken_ms(self, made_ms: int) -> int:
        """Less any stall that kept the problem from them, or the verdict on their first try."""
        news_ms = (self._began_ms, self.attempt.tried_ms)
        stalls = [
            stall
            for stall in self.attendance.past_stalls
            if any(stall.start <= at_ms <= stall.stop for at_ms in news_ms if at_ms is not None)
        ]
        return max(made_ms - self._began_ms - time_lost_ms(stalls, self._began_ms, made_ms), 0)


def attempt_facts(number: int, attempt: Attempt) -> Facts:
    problem, (first_try, second_try, *_) = attempt.problem, (*attempt.tries, None, None)
    values = (number, problem.kind, problem.answer, first_try, second_try)
    return {
        **dict(zip(FACTS, values, strict=True)),
        "prompt": problem.text,
        "input": attempt.input,
        "answer_ms": attempt.answer_ms,
    }
