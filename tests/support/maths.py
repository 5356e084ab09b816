"""A class that is playing Finger Maths on its own devices."""

from clients.games.finger_maths.simulated_pupil import hands_showing, solve
from clients.simulated.hand import camera_frame
from game_rules.games.finger_maths.actions import Answer
from game_rules.games.finger_maths.settings import READY_MS, FingerMathsSettings
from game_rules.protocol.commands import Excuse
from tests.support.rooms import Class


class MathsClass(Class):
    def __init__(self, pupils=2, history=None, **settings):
        super().__init__(pupils, teams=None if history else 1, history=history)
        if pupils:
            self.begin(FingerMathsSettings(**settings))
            self.wait(READY_MS)

    def right(self, seat=1):
        return solve(self.view(seat).stage.problem.terms)

    def wrong(self, by=1):
        return (self.right() + by) % 11

    def tap(self, seat, number):
        self.act(seat, Answer(problem=self.view(seat).stage.problem.number, number=number))

    def hold(self, count, ms, **how):
        """Seat 1 shows a count, or no hand for None."""
        self.hold_hands([] if count is None else hands_showing(count, **how), ms)

    def hold_hands(self, hands, ms):
        for _ in range(ms // 50):
            self.wait(50)
            self.show(1, camera_frame(hands, self.now))

    def excuse(self, seat, *, excused=True):
        self.teacher(Excuse(seat=seat, excused=excused))

    @property
    def tries(self):
        return self.view(1).stage.mine.tries

    @property
    def cue(self):
        (signal,) = self.room.views().feeds(self.viewer(1))
        return signal.snapshot()

    @property
    def counting(self):
        return self.cue.state, self.cue.count
