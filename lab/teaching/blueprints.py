"""The lab's four networks. The calculator, PyTorch and the NumPy replay all read these."""

from lab.teaching.shapes import Blueprint, LayerPlan

_RELU = LayerPlan(kind="relu")
_NORM = LayerPlan(kind="norm")
_POOL = LayerPlan(kind="pool", window=2, stride=2)


def symbol_network(*, pooling: bool = True) -> Blueprint:
    pool = [_POOL] if pooling else []
    first, second = _conv(8, padding=1), _conv(12, padding=0)
    return Blueprint(16, 1, [first, _RELU, *pool, second, _RELU, *pool, _dense(3)])


def picture_network(classes: int = 10) -> Blueprint:
    first, second = _conv(32, padding=1), _conv(64, padding=1)
    features = [first, _RELU, _POOL, second, _RELU, _POOL]
    return Blueprint(32, 3, [*features, _dense(64), _RELU, _dense(classes)])


def finger_network() -> Blueprint:
    """FINNger. Its closing log-softmax is part of the cross-entropy loss here."""
    layers = []
    for filters, dropped in (64, 0.2), (128, 0.3), (128, 0.4):
        conv = LayerPlan(kind="conv", outputs=filters, window=4, same=True)
        layers += [*[conv, _RELU, _NORM] * 2, _POOL, LayerPlan(kind="dropout", dropped=dropped)]
    return Blueprint(96, 3, [*layers, _dense(128), _RELU, _dense(6)])


def proximity_network() -> Blueprint:
    return Blueprint(1, 3, [LayerPlan(kind="dense", outputs=2, bias=False)] * 2)


def _conv(filters: int, padding: int) -> LayerPlan:
    return LayerPlan(kind="conv", outputs=filters, window=3, padding=padding)


def _dense(units: int) -> LayerPlan:
    return LayerPlan(kind="dense", outputs=units)
