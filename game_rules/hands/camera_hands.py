"""Turns all the hands that one camera sees into those that count in each of its lanes."""

import numpy as np

from game_rules.hands.choice import HandChoice
from game_rules.hands.palm import Palm
from game_rules.hands.search import Box, Search, in_turn, lane_boxes
from game_rules.latest_message import LatestMessage
from game_rules.protocol.camera_order import CameraOrder
from game_rules.protocol.frames import HAND_BYTES, LANDMARK_SCALE, HandsFrame
from game_rules.protocol.hands_chosen import HandsChosen, LaneHands

LOOK_AROUND_MS = 600
"""After a hand takes the lead, the search goes on for a better one, and ends before any lock."""
LONE_HAND_MS, LONE_THROW_MS = 250, 1_500
"""How long a settled hand that is alone in view goes unexamined. Most frames are of this kind."""
WIDEST_BOX_PALMS = 14
"""A hand is seldom found in a box that is larger than this."""


class CameraHands:
    def __init__(self) -> None:
        self.cue: LatestMessage[HandsChosen] = LatestMessage()
        self._choices: list[HandChoice] = []
        self._told: object = None
        self._chosen_ms = 0.0
        self._lone_order: CameraOrder | None = None
        """The order under which the last frame had one hand, and that had settled in the lead."""

    def choose(self, frame: HandsFrame, order: CameraOrder) -> list[HandsFrame]:
        """A frame for each lane, as a camera of its own would give it."""
        lanes, now_ms = order.lanes, frame.captured_ms
        if (
            order is self._lone_order
            and len(frame.landmarks) == HAND_BYTES
            and abs(now_ms - self._chosen_ms) < (LONE_THROW_MS if order.throwing else LONE_HAND_MS)
        ):
            return [frame]
        if len(self._choices) != lanes:
            self._choices = [HandChoice() for _ in range(lanes)]
        seen = len(frame.landmarks) // HAND_BYTES
        by_lane: list[list[Palm]] = [[] for _ in range(lanes)]
        for index in range(min(seen, order.follow)):
            palm = Palm.of(frame, index)
            lane = int(palm.centre.real * lanes / frame.width)
            by_lane[min(max(lane, 0), lanes - 1)].append(palm)

        frames, states = [], []
        for lane, choice in enumerate(self._choices):
            chosen = choice.choose(by_lane[lane], order, now_ms)
            indexes = [palm.index for palm in chosen]
            is_settled = bool(chosen) and abs(now_ms - choice.led_since_ms) > LOOK_AROUND_MS
            boxes = lane_boxes(lane, lanes)
            if is_settled and len(chosen) < order.hands:
                boxes = _around(chosen[0], boxes, frame)
            states.append((indexes, choice.advice, is_settled, boxes))
            frames.append(_lane_frame(frame, indexes, lane, lanes))

        is_lone = seen == lanes == 1 and is_settled
        self._chosen_ms, self._lone_order = now_ms, order if is_lone else None

        # Making a message costs more than all the rest, and it seldom changes.
        if (told := (seen, states, order.search.gap_ms)) != self._told:
            self._told = told
            unsettled = any(not is_settled for _, _, is_settled, _ in states)
            boxes = in_turn([boxes for *_, boxes in states])
            search = Search(
                boxes=[] if boxes == order.search.boxes else boxes,
                gap_ms=0 if unsettled else order.search.gap_ms,
            )
            each_lane = [LaneHands(hands=hands, advice=advice) for hands, advice, *_ in states]
            self.cue.set(HandsChosen(seen=seen, lanes=each_lane, search=search))
        return frames


def _around(palm: Palm, boxes: list[Box], frame: HandsFrame) -> list[Box]:
    """Where this pupil's other hand would be found: the largest box that would find this one."""
    x, y = palm.centre.real / frame.width, palm.centre.imag / frame.height
    fitting = [
        (side_px, (left, top, width, height))
        for left, top, width, height in boxes
        if left < x < left + width and top < y < top + height
        if (side_px := max(width * frame.width, height * frame.height))
        < WIDEST_BOX_PALMS * palm.size_px
    ]
    return [max(fitting)[1]] if fitting else boxes


def _lane_frame(frame: HandsFrame, indexes: list[int], lane: int, lanes: int) -> HandsFrame:
    if lanes == 1 and indexes == [0] and len(frame.landmarks) == HAND_BYTES:
        return frame
    image, world = (
        b"".join([hands[index * HAND_BYTES : (index + 1) * HAND_BYTES] for index in indexes])
        for hands in (frame.landmarks, frame.world_landmarks)
    )
    if lanes > 1:  # Depth is in widths too.
        points = np.frombuffer(image, "<i2").reshape(-1, 3) * np.array([lanes, 1, lanes])
        points[:, 0] -= lane * LANDMARK_SCALE
        image = points.clip(-0x8000, 0x7FFF).astype("<i2").tobytes()
    width = max(1, round(frame.width / lanes))
    return HandsFrame(width, frame.height, frame.captured_ms, image, world, lane)
