"""A class that plays at the front, with the teacher's camera and no server."""

import numpy as np

from clients.games.finger_maths.simulated_pupil import hands_showing
from clients.simulated.hand import camera_frame
from game_rules.lesson.class_list import ClassList, ListedPupil
from game_rules.protocol.commands import Act, Configure, StartAtFront
from game_rules.round import TEACHER
from tests.support.rooms import Class

FRAME_MS = 50


class FrontClass(Class):
    def __init__(self, settings=None, *, names=(), camera=True, **options):
        super().__init__(**options)
        if names:
            pupils = [ListedPupil(id=f"id-{name}", name=name) for name in names]
            self.room.choose_class(ClassList(id="5b", name="5B", pupils=pupils))
        if settings:
            self.teacher(Configure(settings=settings))
            self.teacher(StartAtFront(camera=camera))

    @property
    def lanes(self):
        return self.view(TEACHER).scene.front.lanes

    def film(self, *hands_by_lane, delay_ms=0):
        """Each lane's hands, from the wall's left, are as a camera of its own has them."""
        lanes = len(hands_by_lane)
        hands = [
            np.add(hand, (lanes - 1 - place, 0, 0)) / lanes
            for place, own in enumerate(hands_by_lane)
            for hand in own
        ]
        self.show(TEACHER, camera_frame(hands, self.now - delay_ms))

    def hold_up(self, *counts, ms):
        """A count for each lane, or None for no hand."""
        for _ in range(ms // FRAME_MS):
            self.wait(FRAME_MS)
            self.film(*([] if count is None else hands_showing(count) for count in counts))

    def act_for(self, lane, action):
        round_id = self.room.lesson.rounds_started
        self.teacher(Act(round=round_id, action=action, seat=self.lanes[lane].seat))
