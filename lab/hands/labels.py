"""From a pose's labels, which mostly give only a count or a move, to a target for each finger."""

from collections.abc import Sequence

import numpy as np

from game_rules.hands.features import describe, has_hand_proportions
from game_rules.hands.landmarks import FINGERS, MIDDLE_KNUCKLE, THUMB_TIP
from game_rules.hands.reading import MOVE_FINGERS
from game_rules.hands.recogniser import OUTPUTS, PINCH
from lab.hands.examples import (
    OPEN_GAP,
    SPREAD_BESIDE_FINGERS,
    UNKNOWN,
    Array,
    Examples,
    in_palm_frame,
    length,
    pinch_gap,
    thumb_spread,
)
from lab.hands.poses import Pose, square_hands

# A finger this far on the wrong side of its label was mistracked, and would teach nonsense.
_CONTRADICTION = 0.2


def labelled(poses: Sequence[Pose]) -> Examples:
    """The poses that have a hand and a label, less those whose landmarks deny the label."""
    seen = square_hands(poses)
    with np.errstate(all="ignore"):
        hands = in_palm_frame(seen)
        extension = _extension(hands)
        is_hand = has_hand_proportions(describe(seen)) & np.isfinite(extension).all(axis=1)
    targets = np.array(
        list(map(_targets, poses, extension, thumb_spread(hands), strict=True))
    ).reshape(-1, OUTPUTS)
    has_label = ~np.isnan(targets).all(axis=1)
    denied = (extension * (1 - 2 * targets[:, :PINCH]) > _CONTRADICTION).any(axis=1)
    # Twice the usual gap, because an error in depth can part the tips of a real pinch.
    targets[np.isnan(targets[:, PINCH]) & (pinch_gap(hands) > 2 * OPEN_GAP), PINCH] = 0
    usable = is_hand & has_label & ~denied
    return Examples(hands[usable], targets[usable])


def _extension(hands: Array) -> Array:
    """A rough score for each finger, above 0 if it looks raised: enough to rank them."""
    thumb = (length(hands[:, THUMB_TIP] - hands[:, MIDDLE_KNUCKLE]) - 0.7) / 2
    fingers = length(hands[:, FINGERS[1:, 3]]) / length(hands[:, FINGERS[1:, 1]]) - 1.1
    return np.column_stack([thumb, fingers])


def _targets(pose: Pose, extension: Array, spread: float) -> list[float]:
    pinch = UNKNOWN if pose.pinch is None else pose.pinch
    if pose.raised:
        return [*pose.raised, pinch]
    if pose.fingers is not None:
        most_extended = np.argsort(-extension)[: pose.fingers]
        return [*(finger in most_extended for finger in range(PINCH)), pinch]
    if pose.rps:
        thumb = {"rock": 0, "paper": 1 if spread > SPREAD_BESIDE_FINGERS else UNKNOWN}
        return [thumb.get(pose.rps, UNKNOWN), *MOVE_FINGERS[pose.rps], pinch]
    return [*[UNKNOWN] * PINCH, pinch]
