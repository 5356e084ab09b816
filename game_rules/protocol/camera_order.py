"""What the server asks of a camera: when to stream, and how sparingly."""

from game_rules.model import Model


class Span(Model):
    """How often frames are wanted, from this time on the round's clock until the next span."""

    from_ms: int
    gap_ms: int = 0
    """A frame is wanted once it is this long after the last one that was."""
    gather: bool = False
    """Part of protocol 1, and always false: no frame should wait for a later one."""


class CameraOrder(Model):
    """Asks a client to stream. Without one, it sends no landmarks."""

    fps: int = 30
    hands: int = 1
    world: bool = False
    """Whether to add MediaPipe's world landmarks."""
    spans: list[Span] = []
    """With none, every frame is wanted at once. Otherwise none is wanted before the first."""
    stir: float | None = None
    """A frame is wanted sooner if landmarks move this many frame widths (root mean square)."""
