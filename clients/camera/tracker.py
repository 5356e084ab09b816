"""Finds hands in pictures, with MediaPipe."""

import gzip
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import mediapipe
import numpy as np
from mediapipe.tasks.python import BaseOptions, vision

from clients.camera.source import Picture
from game_rules.errors import UserError
from game_rules.hands.landmarks import LANDMARKS, Points

NO_HANDS: Points = np.zeros((0, LANDMARKS, 3), dtype=np.float32)


class Sight(NamedTuple):
    """A picture, and the hands that were found in it."""

    picture: Picture
    image: Points = NO_HANDS
    world: Points = NO_HANDS

    @property
    def size(self) -> tuple[int, int]:
        height, width = self.picture.pixels.shape[:2]
        return width, height


class Tracker:
    def __init__(self, model_file: Path | None) -> None:
        self._model = model_file.read_bytes() if model_file else _bundled_model()
        self._last_ms = 0
        # One for each number of hands: looking for a second hand that is not there is slow.
        self._landmarkers: dict[int, Any] = {}
        try:
            self._landmarker(1)
        except (RuntimeError, ValueError):
            raise UserError(
                f"{model_file} is not a MediaPipe hand_landmarker.task; check --hand-model."
            ) from None

    def find(self, picture: Picture, hands: int) -> Sight:
        colours = cv2.cvtColor(picture.pixels, cv2.COLOR_BGR2RGB)
        # MediaPipe refuses a time that is not later than the last.
        self._last_ms = max(self._last_ms + 1, round(picture.captured_ms))
        found = self._landmarker(hands).detect_for_video(
            mediapipe.Image(mediapipe.ImageFormat.SRGB, colours), self._last_ms
        )
        return Sight(picture, _points(found.hand_landmarks), _points(found.hand_world_landmarks))

    def close(self) -> None:
        for landmarker in self._landmarkers.values():
            landmarker.close()

    def _landmarker(self, hands: int) -> Any:
        if hands not in self._landmarkers:
            options = vision.HandLandmarkerOptions(
                BaseOptions(model_asset_buffer=self._model),
                running_mode=vision.RunningMode.VIDEO,
                num_hands=hands,
            )
            self._landmarkers[hands] = vision.HandLandmarker.create_from_options(options)
        return self._landmarkers[hands]


def _bundled_model() -> bytes:
    packed = files("clients").joinpath("web/dist/camera/hand_landmarker.task.gz")
    if not packed.is_file():
        raise UserError("The hand model has not been built; run `scripts/setup`.")
    return gzip.decompress(packed.read_bytes())


def _points(hands: Sequence[Sequence[Any]]) -> Points:
    values = [(point.x, point.y, point.z) for hand in hands for point in hand]
    return np.array(values, dtype=np.float32).reshape(-1, LANDMARKS, 3)
