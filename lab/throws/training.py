"""Trains both of the motion model's networks together, on throws drawn afresh throughout."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np
import torch
from numpy.random import Generator
from numpy.typing import NDArray
from torch import Tensor, nn

from game_rules.hands.features import FEATURES
from game_rules.hands.network import Layer
from game_rules.throws.key_frames import AGES_MS, FRAME_MS, pick
from game_rules.throws.motion import MOTION, SHAPE, MotionModel, distances, timing
from game_rules.throws.moves import MOVES
from lab.hands.examples import Array
from lab.throws.generator import generated
from lab.throws.styles import Styles

_FRAME_WIDTHS = (FEATURES, 96, 64, SHAPE)
_WINDOW_WIDTHS = (MOTION, 96, 64, len(MOVES))
_BATCH = 256
_BATCHES_PER_DRAW = 4
_LEARNING_RATE, _WEIGHT_DECAY = 4e-3, 0.03

_OFF_BEAT_SHARE = 0.25
_UNKNOWN_ASPECT_SHARE = 0.4

# Teaching openness as well ties the first network to what real hands share with generated ones.
_OPENNESS_WEIGHT = 20
_CURLED, _OPEN = 0.2, 0.8


class _Batch(NamedTuple):
    distances: Tensor
    timing: Tensor
    openness: Tensor
    moves: Tensor


class _Standardised(nn.Module):
    """A network whose inputs are shifted and scaled first."""

    def __init__(self, widths: Sequence[int], mean: Tensor, spread: Tensor) -> None:
        super().__init__()
        self.mean, self.spread = mean, spread
        self.linears = [nn.Linear(*shape) for shape in pairwise(widths)]
        modules = [module for linear in self.linears for module in (nn.ReLU(), linear)]
        self.network = nn.Sequential(*modules[1:])

    def forward(self, inputs: Tensor) -> Tensor:
        outputs: Tensor = self.network((inputs - self.mean) / self.spread)
        return outputs

    def layers(self) -> list[Layer]:
        """The same network on raw inputs."""
        (weights, bias), *rest = (
            Layer(each.weight.data.numpy().T.copy(), each.bias.data.numpy())
            for each in self.linears
        )
        weights = weights / self.spread.numpy()[:, None]
        return [Layer(weights, bias - self.mean.numpy() @ weights), *rest]


def train(
    poses: Sequence[Array], steps: int, rng: Generator, on_step: Callable[[], None]
) -> MotionModel:
    """`poses` has joints for each move."""
    torch.set_num_threads(1)  # The networks are too small to gain from more, and results repeat.
    torch.manual_seed(rng.integers(2**32))
    batches = _batches(poses, rng)
    sample = next(batches).distances.flatten(0, 1)
    frame = _Standardised(_FRAME_WIDTHS, sample.mean(dim=0), sample.std(dim=0))
    window = _Standardised(_WINDOW_WIDTHS, torch.full([MOTION], 0.4), torch.full([MOTION], 0.15))

    parameters = [*frame.parameters(), *window.parameters()]
    optimiser = torch.optim.AdamW(parameters, weight_decay=_WEIGHT_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, _LEARNING_RATE, steps + 1, pct_start=0.05, anneal_strategy="linear"
    )
    for batch in islice(batches, steps):
        shapes = frame(batch.distances).sigmoid()
        scores = window(torch.hstack([shapes.flatten(1), batch.timing]))
        # At play time the scores pass through a sigmoid and are then divided by their sum.
        loss = nn.functional.cross_entropy(nn.functional.logsigmoid(scores), batch.moves)
        loss += _OPENNESS_WEIGHT * nn.functional.mse_loss(shapes[..., :4], batch.openness)
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
        schedule.step()
        on_step()
    return MotionModel(frame.layers(), window.layers())


def _batches(poses: Sequence[Array], rng: Generator) -> Iterator[_Batch]:
    count = _BATCH * _BATCHES_PER_DRAW
    rows = np.arange(count)
    while True:
        moves, times_ms = rng.integers(len(MOVES), size=count), _glimpse_times(count, rng)
        hands, openness, _ = generated(poses, moves, times_ms, Styles(rows, rng), _OFF_BEAT_SHARE)
        # A frame that fills several places in a window has the same errors in each.
        hands = hands[rows[:, None], (times_ms[..., None] == times_ms[:, None]).argmax(axis=2)]
        stretch = np.exp(rng.normal(0, 0.22, count) * (rng.random(count) < _UNKNOWN_ASPECT_SHARE))
        hands[..., 1] *= stretch[:, None, None]
        targets = (_CURLED + (_OPEN - _CURLED) * openness).astype(np.float32)
        for part in np.split(rows, _BATCHES_PER_DRAW):
            seen = distances(np.concatenate(hands[part])).reshape(_BATCH, len(AGES_MS), FEATURES)
            arrays = seen, timing(times_ms[part]), targets[part], moves[part]
            yield _Batch(*map(torch.from_numpy, arrays))


def _glimpse_times(count: int, rng: Generator) -> NDArray[np.float64]:
    """At every lead and frame rate, but mostly where a guess is neither hopeless nor easy."""
    shortest, longest = rng.choice([(50, 150), (0, 300), (0, 950)], count, p=(0.5, 0.35, 0.15)).T
    frames_per_second = np.exp(rng.uniform(np.log(3), np.log(70), count))
    step_ms = np.where(rng.random(count) < 0.65, FRAME_MS, 1000 / frames_per_second)
    back = np.arange(12)[::-1]
    lead_ms = shortest + (longest - shortest) * rng.random(count)
    times_ms = -lead_ms[:, None] - back * step_ms[:, None]

    kept = rng.random(times_ms.shape) > rng.uniform(-0.4, 0.4, (count, 1))
    kept &= back < rng.integers(1, 14, (count, 1))
    kept[:, -1] = True
    owners, _ = np.nonzero(kept)
    frames, _ = pick((times_ms - times_ms[:, -1:])[kept], owners, count, np.zeros(1))
    return np.asarray(times_ms[kept][frames])
