"""Steps through a clip's samples while a person says where the ball is. It needs no window."""

from pathlib import Path

import cv2
import numpy as np
from cv2.typing import MatLike

from game_rules.errors import UserError
from lab.video.captions import band
from lab.video.clip import Clip
from lab.video.colour import Colour
from lab.video.geometry import Box, Size, resized
from lab.video.position_files import read_positions, write_labels
from lab.video.timeline import sample_frames

_ROOM = Size(1120, 600)  # With its bands, that fits a small laptop.
_NARROWEST = 720
_BAND_HEIGHT = 36
_HELP = "Click the ball's centre   ·   A: absent   ·   N: next   ·   B: back   ·   Esc: finish"


class Labelling:
    """Every answer is saved at once, and the same file can be taken up again."""

    def __init__(self, clip: Clip, path: Path, hz: float) -> None:
        self._clip = clip
        self._path = path
        self._scale = clip.size.scale_to_fit(_ROOM)
        self._shown = clip.size.times(self._scale)
        self._margin = max(0, _NARROWEST - self._shown.width) // 2
        self.labels = self._saved() if path.exists() else {}
        self.samples = sorted({*sample_frames(clip.times_s, hz), *self.labels})
        unlabelled = (at for at, frame in enumerate(self.samples) if frame not in self.labels)
        self._place = next(unlabelled, 0)

    @property
    def frame(self) -> int | None:
        """None after the last, from where it is still possible to go back."""
        return self.samples[self._place] if self._place < len(self.samples) else None

    def click(self, x: int, y: int) -> None:
        """At a pixel of `view`."""
        if self._shown.holds(x - self._margin, y):
            self._answer(Box(x - self._margin, y).times(1 / self._scale))

    def mark_absent(self) -> None:
        self._answer(None)

    def step(self, by: int) -> None:
        self._place = min(max(0, self._place + by), len(self.samples))

    def view(self) -> MatLike:
        frame = self.samples[-1] if self.frame is None else self.frame
        picture = resized(self._clip.picture(frame), self._scale)
        if box := self.labels.get(frame):
            centre = [round(value) for value in box.times(self._scale).centre]
            for name, thickness in (("black", 4), ("white", 2)):
                cv2.drawMarker(picture, centre, Colour.named(name), cv2.MARKER_CROSS, 24, thickness)
        framed = np.pad(picture, ((0, 0), (self._margin, self._margin), (0, 0)))
        bands = [band(words, framed.shape[1], _BAND_HEIGHT) for words in (self.status(), _HELP)]
        return np.vstack([framed, *bands])

    def status(self) -> str:
        if self.frame is None:
            return f"That was the last. Saved: {len(self.labels)} of {len(self.samples)}"
        box = self.labels.get(self.frame)
        answer = "at {:.0f},{:.0f}".format(*box.centre) if box else "absent"
        return f"{self._place + 1} of {len(self.samples)}: frame {self.frame}" + (
            f", ball {answer}" if self.frame in self.labels else ""
        )

    def _answer(self, box: Box | None) -> None:
        if self.frame is not None:
            self.labels[self.frame] = box
            write_labels(self._path, self.labels, self._clip.times_s, self._clip.size)
            self.step(1)

    def _saved(self) -> dict[int, Box | None]:
        boxes, size = read_positions(self._path)
        if size != self._clip.size or max(boxes) >= len(self._clip):
            raise UserError(f"{self._path} does not hold this clip's labels; give -o another name.")
        return boxes
