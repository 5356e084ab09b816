"""The few frames that ours looks at before a cutoff, picked for a whole class at once.

A window is the newest usable frame and four earlier ones. Where frames are few or slow, one frame
fills several places, so any frame rate will do and a single frame is enough.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game_rules.hands.landmarks import FINGERS, LANDMARKS, Points, in_square_units
from game_rules.throws.trace import Trace

FRAME_MS = 1000 / 30
AGES_MS = FRAME_MS * np.array([0, 1, 2, 3, 5])
"""How long before the newest frame each frame of a window is sought."""

STALE_AFTER_MS = 350
"""Long enough for a camera that gives three frames a second."""

_JITTER_MS = 12

# Traces are laid end to end, this far apart, so that one search serves them all.
_APART_MS = 1e6

_EYE = np.eye(LANDMARKS, dtype=np.float32)
_BONES = (_EYE[FINGERS[:, 1:]] - _EYE[FINGERS[:, :-1]]).reshape(-1, LANDMARKS)
_FROM_CENTRE = _EYE - np.float32(1 / LANDMARKS)
_BONES_AND_RADII = np.kron(np.vstack([_BONES, _FROM_CENTRE]), _EYE[:3, :3]).T.copy()

# The bones' summed squares over the radii's: about 0.2 in a hand, and 1.5 in scattered points.
_SHORTEST_BONES, _LONGEST_BONES = 0.01, 0.75


class KeyFrames(NamedTuple):
    hands: Points
    """Every frame that some window uses, in square units."""

    times_ms: NDArray[np.float64]
    frames: NDArray[np.intp]
    """(windows, len(AGES_MS)): the rows of `hands` in each window, newest first."""

    seen: NDArray[np.bool_]
    """(traces, cutoffs): which of these have a window. The windows are in that order."""


def pick_windows(traces: Sequence[Trace], cutoffs_ms: NDArray[np.float64]) -> KeyFrames:
    """Of each trace, at each cutoff. There must be at least one trace."""
    owners = np.repeat(np.arange(len(traces)), [len(trace.times_ms) for trace in traces])
    times_ms = np.concatenate([trace.times_ms for trace in traces])
    images = np.concatenate([trace.image.reshape(-1, LANDMARKS, 3) for trace in traces])
    usable = np.flatnonzero(_is_hand(images) & (np.abs(times_ms) < _APART_MS / 4))
    picks, seen = pick(times_ms[usable], owners[usable], len(traces), cutoffs_ms)
    used, frames = np.unique(usable[picks], return_inverse=True)
    widths, heights = np.array([(trace.width, trace.height) for trace in traces])[owners[used]].T
    return KeyFrames(in_square_units(images[used], widths, heights), times_ms[used], frames, seen)


def pick(
    times_ms: NDArray[np.float64],
    owners: NDArray[np.intp],
    traces: int,
    cutoffs_ms: NDArray[np.float64],
) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
    """`KeyFrames.frames` and `.seen`, for frames listed trace by trace with its number."""
    line = times_ms + owners * _APART_MS
    cutoffs = cutoffs_ms + np.arange(traces)[:, None] * _APART_MS
    newest = line.searchsorted(cutoffs, side="right") - 1
    seen = newest >= line.searchsorted(cutoffs - STALE_AFTER_MS)
    newest = newest[seen][:, None]
    wanted = line.searchsorted(line[newest] - AGES_MS + _JITTER_MS, side="right") - 1
    return np.clip(wanted, owners.searchsorted(owners[newest]), newest), seen


def _is_hand(images: Points) -> NDArray[np.bool_]:
    """A rougher test than the recogniser's, but cheap enough for every frame of a class."""
    vectors = images.reshape(-1, 3 * LANDMARKS) @ _BONES_AND_RADII
    bones, radii = (
        np.einsum("ij,ij->i", part, part) for part in np.hsplit(vectors, [3 * len(_BONES)])
    )
    has_size = (radii > 1e-6) & (radii < 1e12)
    return np.asarray(
        has_size & (bones > _SHORTEST_BONES * radii) & (bones < _LONGEST_BONES * radii)
    )
