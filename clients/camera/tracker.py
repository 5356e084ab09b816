"""Finds and follows hands in pictures, with MediaPipe. The browser's tracker does the same.

One landmarker searches a box of the picture. Another follows every hand that has been found, each
in a crop that puts it upright in the middle. That is where MediaPipe last saw a hand, so it goes
straight to the landmarks, and spares the palm detector.
"""

import lzma
import math
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import mediapipe
import numpy as np
from cv2.typing import MatLike
from mediapipe.tasks.python import BaseOptions, vision

from clients.camera.crop import Crop, palm_of
from clients.camera.source import Picture
from game_rules.errors import UserError
from game_rules.hands.landmarks import LANDMARKS, Points
from game_rules.hands.search import TRACKING, Box
from game_rules.protocol.camera_order import CameraOrder
from game_rules.protocol.frames import HandsFrame
from game_rules.protocol.hands_chosen import HandsChosen

NO_HANDS: Points = np.zeros((0, LANDMARKS, 3), dtype=np.float32)
_GREY = (128, 128, 128)


class Sight(NamedTuple):
    """A picture, and the hands that were found in it."""

    picture: Picture
    image: Points = NO_HANDS
    world: Points = NO_HANDS
    passed_over: frozenset[int] = frozenset()
    """The places of the hands that do not count."""

    @property
    def size(self) -> tuple[int, int]:
        height, width = self.picture.pixels.shape[:2]
        return width, height

    def frame(self, captured_ms: float, *, world: bool = False) -> HandsFrame:
        return HandsFrame.of(self.image, *self.size, captured_ms, self.world if world else None)


class _Hand(NamedTuple):
    points: Points
    """In the picture's pixels."""
    world: Points
    seen_ms: float


class Tracker:
    def __init__(self, model_file: Path | None) -> None:
        model = model_file.read_bytes() if model_file else _bundled_model()
        try:
            self._finder = _landmarker(model, vision.RunningMode.IMAGE, 2, TRACKING.least_score)
            self._follower = _landmarker(
                model, vision.RunningMode.VIDEO, 1, TRACKING.least_known_score
            )
        except RuntimeError, ValueError:
            raise UserError(
                f"{model_file} is not a MediaPipe hand_landmarker.task; check --hand-model."
            ) from None
        self._hands: list[_Hand] = []
        self._searched_ms: dict[Box, float] = {}
        self._calls = 0

    def track(self, picture: Picture, order: CameraOrder, cue: HandsChosen | None) -> Sight:
        now_ms = picture.captured_ms
        if cue and not 0 < cue.seen == len(self._hands):
            cue = None
        hands: list[_Hand] = []
        for index, last in enumerate(self._hands):
            rests = cue and not cue.counts(index) and now_ms - last.seen_ms < order.resting_gap_ms
            _add(hands, [last] if rests else self._follow(picture, last))

        search = cue.search if cue else order.search
        waited_ms = now_ms - max(self._searched_ms.values(), default=-math.inf)
        if waited_ms >= search.gap_ms or len(hands) < max(1, len(self._hands)):
            boxes = search.boxes or order.search.boxes
            box = min(boxes, key=lambda each: self._searched_ms.get(each, -math.inf))
            self._searched_ms[box] = now_ms
            for found in self._search(picture, box, hands):  # What is no hand fails a second look.
                _add(hands, self._follow(picture, found))
        while len(hands) > order.follow:
            del hands[min(range(len(hands)), key=lambda index: palm_of(hands[index].points)[1])]
        self._hands = hands
        passed_over = frozenset(each for each in range(len(hands)) if cue and not cue.counts(each))
        return _sight(picture, hands)._replace(passed_over=passed_over)

    def find(self, pixels: MatLike) -> Points:
        """The surest hand in a photo, if it has one."""
        picture = Picture(pixels, 0)
        return _sight(picture, self._search(picture, (0, 0, 1, 1), [])[:1]).image

    def forget(self) -> None:
        """The next picture is of another scene."""
        self._hands, self._searched_ms = [], {}
        self._run_follower(np.zeros((8, 8, 3), np.uint8))

    def close(self) -> None:
        self._finder.close()
        self._follower.close()

    def _follow(self, picture: Picture, last: _Hand) -> list[_Hand]:
        crop = Crop.around(last.points)
        pixels = crop.cut(picture.pixels)
        found = self._run_follower(pixels)
        if not found.hand_landmarks:  # Having lost it, MediaPipe searches the crop.
            if last.seen_ms == picture.captured_ms:
                # It cannot have moved, and a face beside it might be taken for it.
                corners = (0, 0), (crop.width, crop.height)
                cv2.rectangle(pixels, *corners, _GREY, 2 * TRACKING.border_px)
            found = self._run_follower(pixels)
        return _hands(found, crop, picture.captured_ms)

    def _run_follower(self, pixels: MatLike) -> Any:
        self._calls += 1  # MediaPipe wants only a time that is later than the last.
        return self._follower.detect_for_video(_image(pixels), self._calls)

    def _search(self, picture: Picture, box: Box, known: list[_Hand]) -> list[_Hand]:
        """Known hands are painted out, so that no time goes on finding them again."""
        crop = Crop.of_box(box, *Sight(picture).size)
        pixels = crop.cut(picture.pixels)
        for hand in known:
            radius = round(TRACKING.painted_palms * palm_of(hand.points)[1] / abs(crop.step))
            for x, y, _ in hand.points.tolist():
                at = (complex(x, y) - crop.origin) / crop.step
                cv2.circle(pixels, (round(at.real), round(at.imag)), radius, _GREY, cv2.FILLED)
        return _hands(self._finder.detect(_image(pixels)), crop, picture.captured_ms)


def _add(hands: list[_Hand], more: list[_Hand]) -> None:
    """Two crops can end up on one hand."""
    for hand in more:
        centre, size = palm_of(hand.points)
        apart = (abs(palm_of(other.points)[0] - centre) for other in hands)
        if all(each > TRACKING.doubled_palms * size for each in apart):
            hands.append(hand)


def _hands(found: Any, crop: Crop, seen_ms: float) -> list[_Hand]:
    return [
        _Hand(crop.in_picture(_points(image)), crop.turned_back(_points(world)), seen_ms)
        for image, world in zip(found.hand_landmarks, found.hand_world_landmarks, strict=True)
    ]


def _sight(picture: Picture, hands: list[_Hand]) -> Sight:
    if not hands:
        return Sight(picture)
    width, height = Sight(picture).size
    image: Points = np.stack([hand.points for hand in hands])
    image /= (width, height, width)
    return Sight(picture, image, np.stack([hand.world for hand in hands]))


def _landmarker(model: bytes, mode: Any, hands: int, least_score: float) -> Any:
    options = vision.HandLandmarkerOptions(
        BaseOptions(model_asset_buffer=model),
        running_mode=mode,
        num_hands=hands,
        min_hand_detection_confidence=least_score,
        min_hand_presence_confidence=TRACKING.least_presence,
    )
    return vision.HandLandmarker.create_from_options(options)


def _bundled_model() -> bytes:
    """The full model, from the two parts that scripts/camera_files.py packs for browsers."""
    packed = [files("clients") / f"web/dist/camera/{name}.xz" for name in ("starter.task", "rest")]
    if not all(each.is_file() for each in packed):
        raise UserError("The hand model has not been built; run `scripts/setup`.")
    starter, rest = (lzma.decompress(each.read_bytes()) for each in packed)
    exact = int.from_bytes(starter, "little") ^ int.from_bytes(rest, "little")
    return exact.to_bytes(len(rest), "little")


def _image(pixels: MatLike) -> Any:
    return mediapipe.Image(mediapipe.ImageFormat.SRGB, cv2.cvtColor(pixels, cv2.COLOR_BGR2RGB))


def _points(hand: Sequence[Any]) -> Points:
    return np.array([(point.x, point.y, point.z) for point in hand], dtype=np.float32)
