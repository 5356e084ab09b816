"""Trains the recogniser's network on real, grafted and synthetic hands, drawn afresh throughout."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice, pairwise

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn

from game_rules.hands.features import FEATURES, describe
from game_rules.hands.network import Layer
from game_rules.hands.recogniser import OUTPUTS, Recogniser
from lab.hands.distortion import distorted
from lab.hands.examples import Examples, joined
from lab.hands.grafting import grafted
from lab.hands.synthetic import synthetic

_WIDTHS = (FEATURES, 96, 64, OUTPUTS)
_BATCH = 256
_BATCHES_PER_DRAW = 16
_REAL_SHARE, _GRAFTED_SHARE, _SYNTHETIC_SHARE = 0.35, 0.3, 0.35
_LEARNING_RATE, _TUNING_RATE = 3e-3, 2e-4
_WARM_UP_STEPS = 100
_WEIGHT_DECAY = 0.05

# Targets stop short of 0 and 1, so that one mistracked hand cannot pull hard on the weights.
_SMOOTHING = 0.01


def train(
    sets: Sequence[Examples],
    steps: int,
    seed: int = 0,
    start: Recogniser | None = None,
    on_step: Callable[[], None] = lambda: None,
) -> Recogniser:
    """A recogniser trained from scratch, or tuned gently from `start`.

    Each of `sets` is drawn from equally, so a class's few hands count beside thousands of others.
    """
    torch.set_num_threads(1)  # The network is too small to gain from more, and results repeat.
    torch.manual_seed(seed)
    batches = _batches(sets, np.random.default_rng(seed))
    sample = torch.cat([features for features, _ in islice(batches, _BATCHES_PER_DRAW)])
    mean, spread = sample.mean(dim=0), sample.std(dim=0)
    model = _model(start, mean, spread)

    rate = _TUNING_RATE if start else _LEARNING_RATE
    optimiser = torch.optim.AdamW(model.parameters(), rate, weight_decay=_WEIGHT_DECAY, fused=True)
    for step, (features, targets) in enumerate(islice(batches, steps)):
        warmed_up, left = min(1, (step + 1) / _WARM_UP_STEPS), 1 - step / steps
        optimiser.param_groups[0]["lr"] = rate * warmed_up * left
        optimiser.zero_grad()
        torch.autograd.backward(_loss(model((features - mean) / spread), targets))
        optimiser.step()
        on_step()
    return _recogniser(model, mean, spread)


def _batches(sets: Sequence[Examples], rng: Generator) -> Iterator[tuple[Tensor, Tensor]]:
    size = _BATCH * _BATCHES_PER_DRAW
    while True:
        parts = [synthetic(round(size * _SYNTHETIC_SHARE), rng)]
        for real in sets:
            rows = rng.integers(len(real.hands), size=round(size * _REAL_SHARE / len(sets)))
            parts.append(Examples(real.hands[rows], real.targets[rows]))
            parts.append(grafted(real, round(size * _GRAFTED_SHARE / len(sets)), rng))
        hands, targets = joined(parts)
        seen = distorted(hands, rng)
        for rows in np.array_split(rng.permutation(len(seen)), _BATCHES_PER_DRAW):
            yield torch.from_numpy(describe(seen[rows])), torch.from_numpy(targets[rows]).float()


def _loss(logits: Tensor, targets: Tensor) -> Tensor:
    """Cross-entropy over the targets that are known."""
    softened = targets.nan_to_num().clamp(_SMOOTHING, 1 - _SMOOTHING)
    known = targets.isfinite().float()
    return nn.functional.binary_cross_entropy_with_logits(logits, softened, weight=known)


def _model(start: Recogniser | None, mean: Tensor, spread: Tensor) -> nn.Sequential:
    """A network that takes standardised features: random, or else equivalent to `start`."""
    widths = [FEATURES, *(len(layer.bias) for layer in start.layers)] if start else _WIDTHS
    linears = [nn.Linear(*shape) for shape in pairwise(widths)]
    if start:
        for linear, (weights, bias) in zip(linears, start.layers, strict=True):
            linear.load_state_dict({"weight": torch.tensor(weights.T), "bias": torch.tensor(bias)})
        linears[0].bias.data += linears[0].weight.data @ mean
        linears[0].weight.data *= spread
    modules = [module for linear in linears for module in (linear, nn.ReLU())]
    return nn.Sequential(*modules[:-1])


def _recogniser(model: nn.Sequential, mean: Tensor, spread: Tensor) -> Recogniser:
    """The same network on raw features: standardising is folded into its first layer."""
    linears = [module for module in model if isinstance(module, nn.Linear)]
    linears[0].weight.data /= spread
    linears[0].bias.data -= linears[0].weight.data @ mean
    return Recogniser(
        [Layer(each.weight.data.numpy().T.copy(), each.bias.data.numpy()) for each in linears]
    )
