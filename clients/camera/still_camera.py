"""Holds a picture before the tracker, and plays with what it sees as a room would."""

from pathlib import Path

import cv2
from cv2.typing import MatLike

from clients.camera.source import Picture
from clients.camera.tracker import Tracker
from game_rules.errors import UserError
from game_rules.hands.camera_hands import CameraHands
from game_rules.hands.counter import BOTH_HANDS, ONE_HAND, FingerCounter
from game_rules.hands.palm import Palm
from game_rules.hands.recogniser import Recogniser
from game_rules.ink import brush
from game_rules.protocol.frames import HandsFrame, read_frames
from lab.hands.scenes import LaneAnswer

HELD_MS = 2_000
_WEBCAM_WIDTH, _WEBCAM_HEIGHT = 640, 480


def hold_up(
    file: Path, lanes: int | None, tracker: Tracker, recogniser: Recogniser
) -> list[LaneAnswer]:
    """What each lane locks, and which hand would draw there. The clock is the camera's own."""
    pixels = cv2.imread(str(file))
    if pixels is None:
        raise UserError(f"{file} is not a picture that can be read; remove it from the folder.")
    shown, corner, extent = (pixels, 0j, 1 + 1j) if lanes else _as_a_webcam_sees(pixels)
    lanes = lanes or 1
    counting, drawing = BOTH_HANDS.in_lanes(lanes), brush.ONE_HAND.in_lanes(lanes)
    for_counts, for_brushes = CameraHands(), CameraHands()
    counters = [FingerCounter(up_to=ONE_HAND) for _ in range(lanes)]
    locked: dict[int, int] = {}

    tracker.forget()
    for at_ms in range(0, HELD_MS, round(1000 / counting.fps)):
        sight = tracker.track(Picture(shown, at_ms), counting, for_counts.cue.snapshot())
        frame = sight.frame(at_ms)
        brushes = for_brushes.choose(frame, drawing)
        for sighting in read_frames(for_counts.choose(frame, counting), recogniser):
            if (count := counters[sighting.lane].follow(sighting)) is not None:
                locked.setdefault(sighting.lane, count)
        if len(locked) == lanes:
            break
    return [
        LaneAnswer(locked.get(each.lane), _palm(each, lanes, corner, extent)) for each in brushes
    ]


def _as_a_webcam_sees(pixels: MatLike) -> tuple[MatLike, complex, complex]:
    """The picture between bars, with its corner and extent as fractions of the whole."""
    scale = min(_WEBCAM_WIDTH / pixels.shape[1], _WEBCAM_HEIGHT / pixels.shape[0])
    height, width = (max(1, round(side * scale)) for side in pixels.shape[:2])
    left, top = (_WEBCAM_WIDTH - width) // 2, (_WEBCAM_HEIGHT - height) // 2
    fitted = cv2.resize(pixels, (width, height), interpolation=cv2.INTER_AREA)
    bars = top, _WEBCAM_HEIGHT - height - top, left, _WEBCAM_WIDTH - width - left
    return (
        cv2.copyMakeBorder(fitted, *bars, cv2.BORDER_CONSTANT),
        complex(left / _WEBCAM_WIDTH, top / _WEBCAM_HEIGHT),
        complex(width / _WEBCAM_WIDTH, height / _WEBCAM_HEIGHT),
    )


def _palm(
    frame: HandsFrame, lanes: int, corner: complex, extent: complex
) -> tuple[float, float] | None:
    if not frame.landmarks:
        return None
    centre = Palm.of(frame, 0).centre
    x, y = (frame.lane + centre.real / frame.width) / lanes, centre.imag / frame.height
    return round((x - corner.real) / extent.real, 4), round((y - corner.imag) / extent.imag, 4)
