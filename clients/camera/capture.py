"""Asks for each pose in turn, counts down, and records it."""

from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from cv2.typing import MatLike

from clients.camera.display import Display
from clients.camera.drawing import draw_example, sheet
from clients.camera.hand_finder import HandFinder
from clients.camera.panel import Panel
from clients.camera.pose_file import PoseFile
from clients.camera.pose_list import WantedPose
from clients.camera.tracker import Sight
from clients.catalogue import text
from clients.connection import local_ms
from game_rules.hands.camera_hands import CameraHands
from game_rules.protocol.camera_order import CameraOrder

# Closer frames are nearly alike, and would add nothing but size.
_SAMPLE_EVERY_MS = 200
_ANY_WAY_UP = CameraOrder(throwing=True)


@dataclass(frozen=True, slots=True)
class Capture:
    finder: HandFinder
    display: Display
    file: PoseFile
    countdown_s: float
    hold_s: float
    camera: CameraHands = field(default_factory=CameraHands)

    async def record(self, poses: Sequence[WantedPose]) -> None:
        for number, pose in enumerate(poses, start=1):
            wanted = text(f"pose.{pose.name}")
            headline = text("capture.next", number=number, of=len(poses), pose=wanted)
            ready = Panel(headline, [text("capture.ready")], paint=partial(_example, pose))
            async for _ in self._watch(ready, self.countdown_s):
                pass
            await self._record(pose, Panel(headline, [text("capture.hold")]))

    async def _record(self, pose: WantedPose, panel: Panel) -> None:
        added_before, next_sample_ms = self.file.hands_added, 0.0
        async for sight in self._watch(panel, self.hold_s):
            if sight.picture.captured_ms >= next_sample_ms:
                next_sample_ms = sight.picture.captured_ms + _SAMPLE_EVERY_MS
                self.file.add(pose, sight)
        if self.file.hands_added == added_before:
            self.display.show(replace(panel, lines=[text("capture.unseen", name=pose.name)]), None)

    async def _watch(self, panel: Panel, seconds: float) -> AsyncIterator[Sight]:
        ends_ms = local_ms() + seconds * 1000
        while (left_ms := ends_ms - local_ms()) > 0:
            sight = await self.finder.look(_ANY_WAY_UP, self.camera.cue.snapshot())
            self.display.show(replace(panel, left_ms=left_ms), sight)
            self.camera.choose(sight.frame(sight.picture.captured_ms), _ANY_WAY_UP)
            chosen = cue.lanes[0].hands if (cue := self.camera.cue.snapshot()) else []
            yield Sight(sight.picture, sight.image[chosen], sight.world[chosen])


def _example(pose: WantedPose) -> MatLike:
    canvas = sheet()
    draw_example(canvas, pose.example, (380, 550), scale=1800, pinch=pose.pinch)
    return canvas
