"""How the fingers move through a generated throw: from a travelling fist into the move.

Times are in ms from the reveal. Openness runs from 0, a tight fist, to 1, a straight finger.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game_rules.hands.reading import MOVE_FINGERS
from game_rules.throws.moves import MOVES
from lab.hands.examples import Array
from lab.throws.joints import to_hands
from lab.throws.styles import Styles

ROCK, PAPER, SCISSORS = range(len(MOVES))

_RAISED = np.array([(move == "paper", *MOVE_FINGERS[move]) for move in MOVES])

# When a throw made on the beat is half formed, as a tracker sees it.
_HALF_FORMED_MS, _HALF_FORMED_DEVIATION_MS = -85, 26


class Fingers(NamedTuple):
    hands: Array
    """(throws, frames, 21, 3), in the palm's frame."""

    openness: Array
    """(throws, frames, 4), from index to little."""

    half_formed_ms: Array


def moving_fingers(
    poses: Sequence[Array],
    moves: NDArray[np.intp],
    times_ms: Array,
    player: Styles,
    off_beat_share: float,
) -> Fingers:
    """For throws of `moves`, each seen at a row of `times_ms`. `poses` has joints for each move."""
    way = Styles(player.players * len(MOVES) + moves, player.rng)
    half_formed_ms, pace_ms = _timing(player, way, off_beat_share)
    stagger = way.around(0, 0.28, 5) + way.around(0, 0.22)[..., None] * np.arange(-2, 3)
    phase = ((times_ms - half_formed_ms) / pace_ms)[..., None] + stagger.astype(np.float32)

    raised = _RAISED[moves][:, None]
    slack = _slack(times_ms, player) + _flinch(phase, raised, moves, way)
    fist, palm, shown = _poses(poses, moves, times_ms, player, way)
    # The knuckles may lead the other joints or follow them. The palm keeps most of its shape.
    knuckles_lead = player.around(0, 0.5)[..., None, None] * np.array([0, 1, -0.3, -0.6], "f4")
    formed = rise(phase[..., None] + knuckles_lead)
    formed *= np.where(raised, way.between(1.03, 0.75, skew=2)[..., None], 1)[..., None]
    reach = np.array([0.3, 1, 1, 1], np.float32)

    travelling = fist + (slack[..., None] * reach)[..., None] * (palm - fist)
    joints = travelling + (formed * reach)[..., None] * (shown - travelling)
    openness = slack + formed[..., 2] * (raised - slack)
    # A tracker draws a tight fist's first bones too flat, and half-open ones where they are.
    arch = player.between(-0.4, 2.2)[..., None] * openness * (1 - openness)
    joints[..., 1:, 1, 0] += arch[..., 1:]

    # It draws fingers that point along its line of sight as short ones.
    shortened = player.between(0, 0.4, 1, skew=4) * player.around(1, 0.2, 4)
    joints[..., 1:, 1:, 2] *= (1 - shortened * openness[..., 1:])[..., None]

    misread = _misread(times_ms, player)
    joints += (misread[..., None] * reach)[..., None] * (palm - fist)
    return Fingers(to_hands(joints), openness[..., 1:], half_formed_ms)


def rise(phase: Array) -> Array:
    """From 0 to 1, passing a tenth at -1 and nine tenths at 1."""
    return np.asarray(0.5 + 0.5 * np.tanh(1.1 * phase))


def _timing(player: Styles, way: Styles, off_beat_share: float) -> tuple[Array, Array]:
    """When the move is half formed, and how long it takes from there to nine tenths."""
    on_beat_ms = player.around(_HALF_FORMED_MS, _HALF_FORMED_DEVIATION_MS, wobble=0.7)
    off_beat_ms = 120 - np.exp(player.between(np.log(70), np.log(1200), wobble=0.08))
    is_off_beat = player.some(off_beat_share)
    half_formed_ms = np.where(is_off_beat, off_beat_ms, on_beat_ms) + way.around(0, 10)
    slowness = np.where(is_off_beat, player.between(1, 2.5), 1)
    return half_formed_ms, player.between(18, 65) * slowness


def _slack(times_ms: Array, player: Styles) -> Array:
    """How open each finger is while the hand travels. It says nothing about the move."""
    looseness = player.between(0, 0.6, skew=4, wobble=0.08)
    beat = np.sin(times_ms / player.between(50, 160) + player.between(0, 2 * np.pi))
    slack = looseness + player.between(0, 0.12, skew=2) * beat
    slack = slack[..., None] * player.around(1, 0.25, 5) + player.around(0, 0.03, 5)

    # Some hands are still open from the last round, and close only as they swing.
    closing = rise((player.between(-800, -200) - times_ms) / player.between(30, 90))
    still_open = (closing * player.some(0.15))[..., None] * player.between(1, 0.3, 5, skew=3)
    return np.asarray(slack + still_open * (1 - slack))


def _flinch(phase: Array, raised: NDArray[np.bool_], moves: NDArray[np.intp], way: Styles) -> Array:
    """Fingers loosen before they open, and those that stay down are drawn out a little too."""
    most = np.array([0.2, 0.2, 0.5], np.float32)[moves][:, None, None]
    drawn_out = most * way.between(0, 1, skew=2)[..., None] * np.exp(-np.square(phase + 0.3) / 1.5)
    loosened = way.between(0, 0.2, skew=2)[..., None] * rise(phase / 1.5 + 1.3)
    return np.where(raised, loosened, drawn_out)


def _poses(
    poses: Sequence[Array], moves: NDArray[np.intp], times_ms: Array, player: Styles, way: Styles
) -> tuple[Array, Array, Array]:
    """The fist, the open hand that it loosens towards, and the move, as joints for each frame."""
    anyone = Styles(np.arange(len(moves)), player.rng)

    def usual(options: Array) -> Array:
        own = player.choose(options)
        change = anyone.between(0, 0.5, 1, 1, skew=2) * (anyone.choose(options) - own)
        return np.asarray(own + change)

    fist, palm = usual(poses[ROCK]), usual(poses[PAPER])
    shown = np.choose(
        moves[:, None, None, None], [usual(poses[ROCK]), palm, usual(poses[SCISSORS])]
    )
    # A finger that stays down ends much as it travelled.
    change = np.where(_RAISED[moves][..., None, None], 1, way.between(0, 0.7, 1, 1))
    # As a fist swings and turns, a tracker draws it differently, though it has not changed.
    sway = np.sin(times_ms / anyone.between(50, 130) + anyone.between(0, 2 * np.pi))
    redrawn = (player.between(0, 0.35, skew=2) * (1 + sway))[..., None, None, None]
    swinging = fist[:, None] + redrawn * (anyone.choose(poses[ROCK]) - fist)[:, None]
    return swinging, palm[:, None], swinging + change[:, None] * (shown[:, None] - swinging)


def _misread(times_ms: Array, player: Styles) -> Array:
    """The tracker's error in each finger's openness: a slow drift, a shake, now and then a leap."""
    rng, frames, shape = player.rng, (*times_ms.shape, 1), (*times_ms.shape, 5)
    swell = rise((times_ms - player.between(-250, 0, wobble=1)) / player.between(30, 120))
    drift = player.around(0, 0.035, 1, wobble=1) + player.around(0, 0.03, 5, wobble=1)
    error = rng.standard_normal(frames, np.float32) + rng.standard_normal(shape, np.float32)
    is_wild = rng.random(frames) < player.between(0, 0.08, skew=2)[..., None]
    error *= np.where(is_wild, 0.2, player.between(0, 0.08, 1, skew=2.5))
    return np.asarray(error + drift * swell[..., None])
