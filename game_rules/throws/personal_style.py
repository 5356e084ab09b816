"""How one pupil throws, learned from finished throws, and how far to trust it.

A kernel ridge regression on the throws alone names the move. Its scores are added to the motion
model's log-odds, each weighted by how well it would have named every throw with that throw left
out. So a few throws change little, and many overrule a motion model that does not suit the hand.

Everything is fitted at several moments at once, which is the first axis of every array. Pupils
with equally many throws can share a fit by laying their moments along it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game_rules.throws import snapshots
from game_rules.throws.moves import MOVES

Floats = NDArray[np.float32]

_LEAST_VARIANCE = 1
"""In the steps that a moment is rounded to, so that rounding is never magnified."""

_CLOSENESS = 0.35
_INTERCEPT = 10
_SHARED_BY_PEOPLE = 0.8

# The pairs of weights tried for the motion model and the regression, and the belief in each
# before any throw is seen.
_WEIGHTS = np.array(
    [(model, own) for model in (0, 0.3, 0.6, 1) for own in (0, 1.5, 3.5, 6, 10)], np.float32
)
_BELIEF = -0.5 * np.square((_WEIGHTS - (0.9, 4)) / (0.45, 4)).sum(axis=1)

# One throw with a wrong label, or a hand that was mistracked, must not decide the weights.
_FLUKE = 0.005


@dataclass(frozen=True, slots=True, eq=False)
class PersonalStyle:
    mean: Floats
    scale: Floats
    examples: NDArray[np.float16]
    """(moments, throws, traits), standardised. They are most of a full server's memory."""

    squares: Floats
    votes: Floats
    """(moments, throws, 3): what likeness to each throw adds to each move's log-odds."""

    intercepts: Floats
    model_weights: Floats

    def odds(self, moment: int, traits: Floats, model_odds: Floats) -> Floats:
        """The log-odds of each move, leaving aside how often the pupil plays it."""
        hand = (traits - self.mean[moment, 0]) * self.scale[moment, 0]
        likeness = _likeness(self.examples[moment] @ hand, self.squares[moment] + hand @ hand)
        own_odds = likeness @ self.votes[moment] + self.intercepts[moment]
        return np.asarray(self.model_weights[moment] * model_odds + own_odds)

    def at(self, which: slice) -> PersonalStyle:
        return PersonalStyle(*[getattr(self, name)[which] for name in self.__slots__])


class Throws(NamedTuple):
    now: NDArray[np.int8]
    """(moments, throws, COLUMNS)."""

    before: NDArray[np.int8]
    moves: NDArray[np.intp]
    """(moments, throws)."""


class Regression:
    """Fitted once to the throws of one or more people, numbered in `people`."""

    def __init__(self, throws: Throws, people: NDArray[np.intp], ridges: Sequence[float]) -> None:
        self.throws, self.people = throws, people
        self.seen = snapshots.seen(throws.now).astype(np.float32)
        self.count = np.maximum(self.seen.sum(axis=1), 1)[:, None, None]
        mask, average = self.seen[..., None], self.seen[:, None] / self.count

        traits = snapshots.traits(throws.now, throws.before)
        self.mean = average @ traits
        traits -= self.mean
        variance = average @ np.square(traits)
        # Each trait is standardised, and then all together are given a variance of 1.
        total = (variance / (variance + _LEAST_VARIANCE)).sum(axis=2, keepdims=True) + 1
        self.scale = ((variance + _LEAST_VARIANCE) * total) ** -0.5
        traits *= self.scale
        self.examples = traits.astype(np.float16)

        products = traits @ traits.mT
        self.squares = products.diagonal(axis1=1, axis2=2).copy()
        kernel = _likeness(products, self.squares[:, None] + self.squares[..., None])
        kernel *= _kinship(people[:, None] == people)
        kernel = (kernel + _INTERCEPT) * (mask * mask.mT)

        self.played = np.eye(len(MOVES), dtype=np.float32)[throws.moves]
        self.shares = average @ self.played
        self.targets = (self.played - self.shares) * mask
        # From here on, a further first axis has one fit for each ridge.
        penalties = np.array(ridges, np.float32).reshape(-1, 1, 1, 1) * np.eye(
            len(people), dtype="f4"
        )
        self.inverse = np.linalg.inv(kernel + penalties)
        self.solution = self.inverse @ self.targets

    def styles(self, people: Sequence[int]) -> list[PersonalStyle]:
        """For people whose own throws are among those fitted."""
        errors = self.solution / self.inverse.diagonal(axis1=2, axis2=3)[..., None]
        # Leaving a throw out makes its move rarer, which is no fault of the regression.
        left_out = self.targets * (1 + 1 / np.maximum(self.count - 1, 1)) - errors
        model_weights, votes = self._weighed(left_out)
        return [self._manner(model_weights, votes, self.people == person) for person in people]

    def stranger(self) -> PersonalStyle:
        """For anyone else, weighted by leaving out whole people."""
        left_out = self.targets - np.zeros_like(self.solution)
        for person in np.unique(self.people):
            own = np.flatnonzero(self.people == person)
            block = self.inverse[:, :, own[:, None], own]
            left_out[:, :, own] -= np.linalg.solve(block, self.solution[:, :, own])
        return self._manner(*self._weighed(left_out), np.zeros(len(self.people), np.bool_))

    def _weighed(self, left_out: Floats) -> tuple[Floats, Floats]:
        """The model's weight and the throws' votes, averaged over the ridges and _WEIGHTS."""
        both = np.stack(np.broadcast_arrays(snapshots.odds(self.throws.now), left_out))
        # Shaped (weights, ridges, moments, moves, throws).
        chances = np.exp(np.tensordot(_WEIGHTS, both.mT, axes=1).clip(-30, 30))
        chances *= self.shares.mT + 1 / self.count
        played = (chances * self.played.mT).sum(axis=3)
        fit = (np.log(played / chances.sum(axis=3) + _FLUKE) * self.seen).sum(axis=3)
        fit += _BELIEF[:, None, None]
        trust = np.exp(fit - fit.max(axis=(0, 1)))
        model, own = np.tensordot(_WEIGHTS.T, trust / trust.sum(axis=(0, 1)), axes=1)
        return model.sum(axis=0), (own[..., None, None] * self.solution).sum(axis=0)

    def _manner(
        self, model_weights: Floats, votes: Floats, is_own: NDArray[np.bool_]
    ) -> PersonalStyle:
        own_votes, intercepts = votes * _kinship(is_own)[:, None], _INTERCEPT * votes.sum(axis=1)
        return PersonalStyle(
            self.mean, self.scale, self.examples, self.squares, own_votes, intercepts, model_weights
        )


def _likeness(products: Floats, squares: Floats) -> Floats:
    """A linear kernel plus a Gaussian one, from dot products and summed squared lengths."""
    return np.asarray(products + np.exp(_CLOSENESS * (2 * products - squares)))


def _kinship(same_person: NDArray[np.bool_]) -> Floats:
    return np.where(same_person, np.float32(1), np.float32(_SHARED_BY_PEOPLE))
