"""A class that plays rock, paper, scissors with no server."""

from clients.games.rps.simulated_pupil import Swing
from clients.simulated.hand import camera_frame
from game_rules.games.rps.actions import Throw
from game_rules.games.rps.settings import DuelSettings
from game_rules.lesson import events
from game_rules.protocol.commands import Camera
from game_rules.round import SCREEN, TEACHER
from tests.support.front import FrontClass
from tests.support.rooms import Class

FRAME_MS = 33
KNOCKOUT = DuelSettings(format="bracket")


class Throws(Class):
    """The clock of the throw in play."""

    @property
    def schedule(self):
        return self.flow.live.round.schedule

    @property
    def origin_ms(self):
        return self.flow.live.clock.origin_ms

    def until(self, round_ms):
        """As a server that wakes for each deadline on the way."""
        while self.flow.running and (due := self.room.deadline) and due < self.origin_ms + round_ms:
            self.wait(due - self.now)
        self.wait(max(0, self.origin_ms + round_ms - self.now))

    def next_throw(self):
        self.wait(self.room.deadline - self.now)


class ThrowingClass(Throws):
    def __init__(self, pupils, settings, *, cameras=True, **options):
        super().__init__(pupils, **options)
        for seat in self.tokens if cameras is True else cameras:
            self.send(seat, Camera(on=True))
        self.begin(settings)

    def frames(self, seat, move, *, delay_ms=5, hand=None, opening_ms=300):
        """(arrival, seat, frame) for a whole throw. `hand(at_ms, usual)` can change any frame."""
        swing = Swing(self.schedule, move, opening_ms)
        sent = []
        for at_ms in range(self.schedule.start_ms, self.schedule.end_ms, FRAME_MS):
            hands = [swing.hand(at_ms)]
            hands = hand(at_ms - self.schedule.reveal_ms, hands) if hand else hands
            if hands is not None:
                sent.append((at_ms + delay_ms, seat, camera_frame(hands, self.origin_ms + at_ms)))
        return sent

    def stream(self, frames, *, stalled=range(0), after_each=lambda: None):
        """Runs to the close. Timers fire on time, except in the `stalled` milliseconds.

        In place of a frame there can be an action, or a function of the seat such as `drop`.
        """
        ends = [(at_ms, None, None) for at_ms in (self.schedule.end_ms, stalled.start)]
        for at_ms, seat, frame in sorted(ends + frames, key=lambda each: each[0]):
            if at_ms in stalled:
                self.until(stalled.start - 1)
                self.wait(max(0, self.origin_ms + stalled.stop - self.now))
            else:
                self.until(at_ms)
            if frame and self.flow.running:
                self.deliver(seat, frame)
            after_each()
        while self.flow.running and not self.flow.pause and not self.flow.live.round.closed:
            self.wait(self.room.deadline - self.now)
            after_each()

    def deliver(self, seat, sent):
        if isinstance(sent, bytes):
            self.show(seat, sent)
        elif callable(sent):
            sent(seat)
        else:
            self.act(seat, sent)

    def stall(self, seat, from_ms, until_ms):
        """What `stream` needs for the room's own word of a stall, which comes a second late."""

        def note(since_ms):
            return lambda seat: self.flow.live.note_link(seat, since_ms, self.now)

        return [(from_ms + 999, seat, note(self.origin_ms + from_ms)), (until_ms, seat, note(None))]

    def throw(self, *moves, **how):
        """Each seat throws its move by camera, or nothing for None."""
        seats = [(seat, move) for seat, move in enumerate(moves, start=1) if move]
        self.stream([frame for seat, move in seats for frame in self.frames(seat, move, **how)])

    def tap(self, *moves):
        for seat, move in enumerate(moves, start=1):
            if move:
                self.act(seat, Throw(move=move))
        self.stream([])

    def facts(self, seat=1):
        facts = next(each.facts for each in self.result.outcomes if each.seat == seat)
        for amended in self.logged(events.Amended):
            if (amended.round, amended.seat) == (self.result.round, seat):
                facts = facts | amended.facts
        return facts

    def mine(self, seat=1):
        return self.view(seat).stage.mine

    def commitment(self, seat=1):
        (feed,) = self.room.views().feeds(self.viewer(seat))
        return feed.snapshot()


class DuellingClass(ThrowingClass):
    """One with no cameras."""

    def __init__(self, pupils, settings, **options):
        super().__init__(pupils, settings, cameras=[], **options)

    @property
    def pairs(self):
        return [bout["sides"] for bout in self.room.lesson.round.setup["tournament"]["bouts"]]

    def duel(self, who=SCREEN):
        return self.view(who).stage.duel

    def win(self, *winners):
        """They tap paper, and everyone else who is here taps rock."""
        for entrant in self.room.lesson.round.entrants:
            if entrant.seat in self.flow.connected and self.mine(entrant.seat):
                self.act(entrant.seat, Throw(move="paper" if entrant.seat in winners else "rock"))
        self.stream([])

    def win_bouts(self, *winners):
        for _ in range(2):
            self.win(*winners)
            self.next_throw()


class ThrowsAtFront(FrontClass, Throws):
    @property
    def stage(self):
        return self.view(TEACHER).stage

    @property
    def named_outcomes(self):
        """From the wall's left."""
        return [lane.result.outcome for lane in self.stage.lanes]

    def throw(self, *moves, frame_ms=100, delay_ms=50, hand=lambda at_ms, usual: usual(at_ms)):
        """A move for each lane, or None for no hand. `hand` counts time from the reveal."""
        self.control("resume")
        schedule = self.schedule

        def swinging(move):
            return lambda at_ms: [Swing(schedule, move, 150).hand(schedule.reveal_ms + at_ms)]

        for at_ms in range(schedule.start_ms, schedule.end_ms - delay_ms, frame_ms):
            self.until(at_ms + delay_ms)
            lanes = [hand(at_ms - schedule.reveal_ms, swinging(m)) if m else [] for m in moves]
            if self.view(TEACHER).camera:
                self.film(*lanes, delay_ms=delay_ms)
        self.until(schedule.end_ms)
