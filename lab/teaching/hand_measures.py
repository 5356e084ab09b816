"""The numbers behind a live hand: its pinch ratio, its dwell and how straight its fingers are."""

from typing import Literal

from game_rules.hands import classic
from game_rules.hands.landmarks import FINGERS
from game_rules.hands.reading import Move
from game_rules.hands.recogniser import Recogniser
from game_rules.ink.brush import ERASE_DWELL_MS, Brush, Grip
from game_rules.ink.canvas import BOARD_HEIGHT, BOARD_WIDTH
from game_rules.model import Model
from game_rules.protocol.frames import LANDMARK_SCALE, HandsFrame, read_frames, unpacked

_GRIPS: dict[Grip, Literal["lifted", "painting", "erasing"]] = {
    Grip.LIFTED: "lifted",
    Grip.PAINTING: "painting",
    Grip.ERASING: "erasing",
}


class HandMeasures(Model):
    pinch_ratio: float
    is_pinch: bool
    """By the ratio alone."""
    pinch_chance: float
    """By the recogniser, which is what the games go by."""
    straightness: list[float]
    """Index to little finger."""
    move: Move | None
    dwell_ms: float
    grip: Literal["lifted", "painting", "erasing"]
    x: float
    y: float
    """The pen, in fractions of the largest square in the middle of the canvas."""
    continues: bool


class HandThresholds(Model):
    pinch_below: float = classic.PINCH_BELOW
    open_from: float = classic.OPEN_FROM
    curled_below: float = classic.CURLED_BELOW
    dwell_ms: float = ERASE_DWELL_MS


class MeasuringBrush(Brush):
    """The brush that pupils draw with, which also reports the numbers that it goes by."""

    def measure(self, frame: HandsFrame, recogniser: Recogniser) -> HandMeasures | None:
        (sighting,) = read_frames([frame], recogniser)
        if not (pen := self.follow(sighting)):
            return None
        hand = unpacked(frame.landmarks, LANDMARK_SCALE)[0]
        return HandMeasures(
            pinch_ratio=classic.pinch_ratio(hand),
            is_pinch=classic.is_pinch(hand),
            pinch_chance=sighting.readings[0].pinch,
            straightness=classic.straightness(hand[FINGERS[1:]]).tolist(),
            move=classic.move(hand),
            dwell_ms=self.dwell_ms,
            grip=_GRIPS[pen.grip],
            x=0.5 + (pen.x - BOARD_WIDTH / 2) / BOARD_HEIGHT,
            y=pen.y / BOARD_HEIGHT,
            continues=pen.continues,
        )
