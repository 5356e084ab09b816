"""Positions against a person's labels: four measures, which are never merged into one."""

from collections.abc import Mapping
from statistics import fmean
from typing import NamedTuple

from lab.video.geometry import Box, Size


class TrackScore(NamedTuple):
    centre_error: float | None
    """The mean, as a share of the diagonal, where both have a ball."""
    misses: int
    false_detections: int
    covered: int
    """The samples with a position, right or wrong."""
    samples: int
    with_ball: int

    @property
    def coverage(self) -> float:
        return self.covered / self.samples

    def __str__(self) -> str:
        matched, without_ball = self.with_ball - self.misses, self.samples - self.with_ball
        error = (
            "none, as no labelled ball has a position"
            if self.centre_error is None
            else f"{self.centre_error:.2%} of the diagonal (samples compared: {matched})"
        )
        return (
            f"Mean centre error  {error}\n"
            f"Misses             {self.misses} of {self.with_ball} with a ball\n"
            f"False detections   {self.false_detections} of {without_ball} without one\n"
            f"Coverage           {self.covered} of {self.samples} ({self.coverage:.1%})"
        )


def score(positions: Mapping[int, Box], labels: Mapping[int, Box | None], size: Size) -> TrackScore:
    """Only the labelled frames count."""
    balls = {frame: box for frame, box in labels.items() if box}
    covered = labels.keys() & positions.keys()
    errors = [box.distance(positions[frame]) for frame, box in balls.items() if frame in covered]
    return TrackScore(
        centre_error=fmean(errors) / size.diagonal if errors else None,
        misses=len(balls.keys() - covered),
        false_detections=len(covered - balls.keys()),
        covered=len(covered),
        samples=len(labels),
        with_ball=len(balls),
    )
