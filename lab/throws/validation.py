"""Measures a motion model on generated players, whose hands come from poses that it never saw."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from game_rules.throws.key_frames import FRAME_MS
from game_rules.throws.moves import MOVES
from game_rules.throws.predictor import Predictor
from game_rules.throws.scoring import Score
from game_rules.throws.trace import Trace
from lab.hands.examples import Array
from lab.throws.clips import ThrowClip
from lab.throws.evaluation import classic_model, classic_moves, moves_of, our_guesses, score
from lab.throws.generator import generated
from lab.throws.styles import Styles


class Setting(NamedTuple):
    name: str
    frames: int
    off_beat_share: float
    leads_ms: tuple[float, ...]


DOWNSWINGS = Setting("the last 8 frames, thrown on the beat", 8, 0, (0, 30, 60, 90, 120))
ROUNDS = Setting("whole rounds, a quarter off the beat", 39, 0.25, (60, 120, 200, 300, 450, 600))

_FEW, _MANY, _TESTED = 9, 45, 30
"""Throws by each player."""


def generated_clips(
    poses: Sequence[Array], setting: Setting, players: int, each: int, rng: Generator
) -> list[ThrowClip]:
    """At 30 frames a second. The players take turns, and each plays the moves in rotation."""
    turns, throwers = np.divmod(np.arange(players * each), players)
    moves, player = turns % len(MOVES), Styles(throwers, rng)
    times_ms = (np.arange(1 - setting.frames, 1) * FRAME_MS).round(3)
    throws = generated(
        poses, moves, np.tile(times_ms, (len(moves), 1)), player, setting.off_beat_share
    )
    found = rng.random(throws.blur.shape) > player.between(0, 0.2, skew=2) * throws.blur
    return [
        ThrowClip(Trace(times_ms[kept], hands[kept], None, 1, 1), MOVES[move], str(thrower))
        for hands, kept, move, thrower in zip(throws.hands, found, moves, throwers, strict=True)
    ]


def measure(
    predictor: Predictor, poses: Sequence[Array], setting: Setting, players: int, rng: Generator
) -> dict[float, dict[str, Score]]:
    """Each way of predicting at each lead, on throws that come after those trained on."""
    clips = generated_clips(poses, setting, players, _MANY + _TESTED, rng)
    many, tested = clips[: players * _MANY], clips[players * _MANY :]

    def at(lead_ms: float) -> dict[str, Score]:
        def ours(training: Sequence[ThrowClip]) -> Score:
            return score(tested, moves_of(our_guesses(predictor, tested, training, lead_ms)))

        def classic(training: Sequence[ThrowClip], clips: Sequence[ThrowClip]) -> Score:
            return score(clips, classic_moves(classic_model(training, lead_ms), clips, lead_ms))

        alone = [classic(many[one::players], tested[one::players]) for one in range(players)]
        return {
            "Classic, artificial preset": classic([], tested),
            f"Classic, trained on {_MANY} a player": classic(many, tested),
            "Classic, the same, one model a player": sum(alone[1:], alone[0]),
            "Ours, untrained": ours([]),
            f"Ours, trained on {_FEW} a player": ours(many[: players * _FEW]),
            f"Ours, trained on {_MANY} a player": ours(many),
        }

    return {lead_ms: at(lead_ms) for lead_ms in setting.leads_ms}


def pooled(folds: Sequence[dict[float, dict[str, Score]]]) -> dict[float, dict[str, Score]]:
    first, *rest = folds
    return {
        lead_ms: {
            name: sum((fold[lead_ms][name] for fold in rest), each) for name, each in scores.items()
        }
        for lead_ms, scores in first.items()
    }
