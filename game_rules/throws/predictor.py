"""Guesses a class's moves in one batch, from each hand's motion and each pupil's habits.

The work is split so that little is left for the freeze: `study` a throw once it is over, `prepare`
each pupil before a round, and `predict` at the cutoff.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from game_rules import bundled
from game_rules.hands.reading import Move
from game_rules.throws import snapshots
from game_rules.throws.habit import next_move_chances
from game_rules.throws.key_frames import FRAME_MS
from game_rules.throws.motion import MotionModel
from game_rules.throws.moves import MOVES
from game_rules.throws.moves import Prediction as Prediction
from game_rules.throws.personal_style import PersonalStyle, Regression, Throws
from game_rules.throws.trace import Trace

type Example = NDArray[np.int8]
"""A finished throw's moments, one for each studied lead. It holds no label."""
type _Shown = Sequence[tuple[Example, Move]]

STUDIED_UNTIL_MS = FRAME_MS / 2
"""After the reveal."""

# Closest together where throws take shape. Each moment's change is counted from the next.
_STUDIED_LEADS_MS = FRAME_MS * np.array([0, 1, 2, 3, 4, 5, 6, 7, 9, 11, 13, 16, 19, 22])
_STEPS_MS = np.diff(_STUDIED_LEADS_MS)

# The newest frame at a cutoff is older by the camera's and the network's delay, which is not known
# beforehand. So a style is fitted at the first studied lead from the cutoff, and at these others.
_DELAYS = np.array([0, 1, 3])

# Time allows a pupil one ridge and the latest throws; a file gets the best of several ridges.
_REMEMBERED, _RIDGES = 45, (0.1,)
_REMEMBERED_OF_A_FILE, _RIDGES_FOR_A_FILE = 2000, (0.03, 0.15, 0.7)

# The chance that the hand alone must give a move for the guess to be credited to motion. Every
# throw starts as a fist, so a hand that is still closed counts only when it leaves little doubt.
_PLAIN_WHEN_OPENING, _PLAIN_WHEN_CLOSED = 0.45, 0.85
_OPENING_BELOW = -0.5
"""The motion model's log-odds of rock: about one chance in five."""


@dataclass(frozen=True, slots=True, eq=False)
class Pupil:
    """What is known of a pupil before a round. At first, nothing."""

    habit: NDArray[np.float64] | None = None
    style: PersonalStyle | None = None


class Predictor:
    def __init__(self, model: MotionModel) -> None:
        self.model = model
        self.version = model.version

    @classmethod
    def bundled(cls) -> Self:
        return cls(MotionModel.from_bytes(bundled.read("throws.npz")))

    def study(self, traces: Sequence[Trace]) -> list[Example | None]:
        """What is worth keeping of finished throws; None for one with no usable hand."""
        values = snapshots.moments(self.model, traces, STUDIED_UNTIL_MS - _STUDIED_LEADS_MS)
        usable = snapshots.seen(values).max(axis=1)
        return [each if seen else None for each, seen in zip(values, usable, strict=True)]

    def prepare_each(
        self, pasts: Sequence[Sequence[tuple[Example | None, Move]]], lead_ms: float
    ) -> list[Pupil]:
        """From each pupil's earlier throws, oldest first. One with no example still shows habit."""
        by_count: dict[int, dict[int, _Shown]] = {}
        for row, past in enumerate(pasts):
            shown = [(example, move) for example, move in past if example is not None]
            if shown := shown[-_REMEMBERED:]:
                by_count.setdefault(len(shown), {})[row] = shown
        styles: dict[int, PersonalStyle] = {}
        for alike in by_count.values():
            styles.update(zip(alike, _manners([*alike.values()], lead_ms), strict=True))
        habits = next_move_chances([[move for _, move in past] for past in pasts])
        return [
            Pupil(habits[row] if past else None, styles.get(row)) for row, past in enumerate(pasts)
        ]

    def prepare_together(
        self,
        past: Sequence[tuple[Example | None, Move, Hashable]],
        people: Sequence[Hashable],
        lead_ms: float,
    ) -> list[Pupil]:
        """A pupil for each of `people`, from throws in no order, each with who threw it.

        Everyone learns from all of them, and most from their own. The only habit is how common
        each move is.
        """
        if not past:
            return [Pupil()] * len(people)
        played = [move for _, move, _ in past]
        counts = np.array([played.count(move) + len(MOVES) for move in MOVES])
        habit = counts / counts.sum()
        shown = [(example, move, who) for example, move, who in past if example is not None]
        if not shown:
            return [Pupil(habit)] * len(people)
        shown = [shown[row] for row in _sample(len(shown), _REMEMBERED_OF_A_FILE)]

        numbers: dict[Hashable, int] = {}
        throwers = np.array([numbers.setdefault(who, len(numbers)) for _, _, who in shown])
        throws = _throws([[(example, move) for example, move, _ in shown]], lead_ms)
        regression = Regression(throws, throwers, _RIDGES_FOR_A_FILE)
        known = list(numbers.keys() & set(people))
        styles = dict(zip(known, regression.styles([numbers[who] for who in known]), strict=True))
        stranger = regression.stranger()
        return [Pupil(habit, styles.get(person, stranger)) for person in people]

    def predict(
        self, traces: Sequence[Trace | None], pupils: Sequence[Pupil], lead_ms: float
    ) -> list[Prediction | None]:
        """A guess for each pupil, prepared at this lead; None with neither a hand nor a past.

        A trace of None is a throw by touch.
        """
        odds, is_seen, is_opening = self._motion_odds(traces, pupils, lead_ms)
        motion = np.exp(odds - odds.max(axis=1, keepdims=True))
        motion /= motion.sum(axis=1, keepdims=True)
        chances = motion.copy()
        for row, pupil in enumerate(pupils):
            if pupil.habit is not None:
                chances[row] *= pupil.habit
        moves = chances.argmax(axis=1)
        plain_from = np.where(is_opening, _PLAIN_WHEN_OPENING, _PLAIN_WHEN_CLOSED)
        by_motion = (moves == motion.argmax(axis=1)) & (motion.max(axis=1) >= plain_from)
        confidences = chances.max(axis=1) / chances.sum(axis=1)
        return [
            Prediction(MOVES[move], "motion" if is_plain else "habit", confidence)
            if has_hand or pupil.habit is not None
            else None
            for pupil, has_hand, move, is_plain, confidence in zip(
                pupils, is_seen, moves.tolist(), by_motion, confidences.tolist(), strict=True
            )
        ]

    def _motion_odds(
        self, traces: Sequence[Trace | None], pupils: Sequence[Pupil], lead_ms: float
    ) -> tuple[NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_]]:
        """Each hand's log-odds of each move, whether it was seen, and whether it is opening."""
        filmed = {row: trace for row, trace in enumerate(traces) if trace and len(trace.times_ms)}
        newest_ms = np.minimum([trace.times_ms[-1] for trace in filmed.values()], -lead_ms)
        fitted = _fitted(lead_ms)
        nearest = np.abs(newest_ms[:, None] + _STUDIED_LEADS_MS[fitted]).argmin(axis=1)
        earlier_ms = newest_ms - _STEPS_MS[fitted[nearest]] + FRAME_MS / 2
        cutoffs_ms = np.column_stack([np.full(len(filmed), -lead_ms), earlier_ms])
        now, before = snapshots.moments(self.model, [*filmed.values()], cutoffs_ms).swapaxes(0, 1)

        odds, is_seen = np.zeros((len(traces), len(MOVES))), np.zeros(len(traces), np.bool_)
        odds[list(filmed)], is_seen[list(filmed)] = snapshots.odds(now), snapshots.seen(now)
        is_opening = odds[:, MOVES.index("rock")] < _OPENING_BELOW
        # A style says nothing of a frame from well before the moments that it was fitted at.
        suits = snapshots.seen(now) & (newest_ms >= -_STUDIED_LEADS_MS[fitted[-1] + 1] - FRAME_MS)
        traits, model_odds = snapshots.traits(now, before), snapshots.odds(now)
        for hand, row in enumerate(filmed):
            if suits[hand] and (style := pupils[row].style):
                odds[row] = style.odds(nearest[hand], traits[hand], model_odds[hand])
        return odds, is_seen, is_opening


def _fitted(lead_ms: float) -> NDArray[np.intp]:
    """Which of the studied leads a style is fitted at."""
    first = _STUDIED_LEADS_MS.searchsorted(lead_ms - 1)
    return np.asarray(np.minimum(first + _DELAYS, len(_STEPS_MS) - 1))


def _manners(each: Sequence[_Shown], lead_ms: float) -> list[PersonalStyle]:
    """Of pupils with equally many throws, in one fit."""
    regression = Regression(_throws(each, lead_ms), np.zeros(len(each[0]), np.intp), _RIDGES)
    (style,), moments_each = regression.styles([0]), len(_DELAYS)
    return [style.at(slice(n * moments_each, (n + 1) * moments_each)) for n in range(len(each))]


def _throws(each: Sequence[_Shown], lead_ms: float) -> Throws:
    """Of pupils with equally many throws, each pupil's fitted moments after the last one's."""
    examples = np.array([[example for example, _ in shown] for shown in each]).swapaxes(1, 2)
    moves = np.array([[MOVES.index(move) for _, move in shown] for shown in each])
    fitted, shape = _fitted(lead_ms), (-1, *examples.shape[2:])
    now, before = examples[:, fitted].reshape(shape), examples[:, fitted + 1].reshape(shape)
    return Throws(now, before, moves.repeat(len(fitted), axis=0))


def _sample(count: int, most: int) -> NDArray[np.intp]:
    """Rows from all through a file, since it may be sorted by move or by person."""
    return np.sort(np.random.default_rng(0).permutation(count)[:most])
