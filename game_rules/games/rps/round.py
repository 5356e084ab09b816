"""One throw, in what the two games share.

    throwing --freezes--> throwing --close--> confirming (if need be) -> revealed

The umpire calls the freezes and the close. Until `revealed`, all that leaves here of the
machine's move is its commitment. At the front of the class it is the teacher who confirms, with no
deadline, for each lane that no camera read.
"""

from abc import abstractmethod
from collections.abc import Sequence

from game_rules.games.rps.actions import AllSent, Close, Freeze, Throw
from game_rules.games.rps.appeals import LastThrow, can_appeal, claimed_move
from game_rules.games.rps.commitment import Commitment
from game_rules.games.rps.delivery import Delivery
from game_rules.games.rps.refusals import Reason
from game_rules.games.rps.settings import ThrowSetup
from game_rules.games.rps.streaming import AT_FRONT
from game_rules.games.rps.thrower import Thrower
from game_rules.games.rps.views import (
    DuelView,
    Insight,
    LaneThrow,
    MachineView,
    MyThrow,
    Opening,
    ThrowResult,
    ThrowView,
)
from game_rules.games.rps.what_beats_what import move_in
from game_rules.hands.reading import Move
from game_rules.model import BaseAction, Facts, SeatId
from game_rules.protocol.camera_order import CameraOrder
from game_rules.protocol.frames import HandsFrame
from game_rules.refusal import Refusal
from game_rules.round import (
    REPEAT,
    Entrant,
    Feed,
    Outcome,
    Presence,
    Round,
    Stop,
    ViewContext,
    Viewer,
)

_RESULTS_AT_FRONT_MS = 7_000
"""Time for the teacher to put a wrong move right."""


class ThrowRound(Round):
    results_ms = 5_000
    order: CameraOrder

    def __init__(self, entrants: Sequence[Entrant], setup: ThrowSetup) -> None:
        self.number = setup.round
        self.schedule = setup.schedule
        self.front = setup.front
        self.throwers = {
            each.seat: Thrower(each, Delivery(self.schedule, connected=each.connected))
            for each in entrants
            if each.part != "watcher"
        }
        self.sealed_ms: int | None = None
        """The time of the latest `Freeze`."""
        self.closed = False
        self.is_hurried = False
        """The teacher has skipped after HOLD, so nobody is waited for."""
        self._watchers = [each for each in entrants if each.part == "watcher"]
        self._confirm_by_ms: int | None = None
        if self.front:
            self.results_ms = _RESULTS_AT_FRONT_MS

    @abstractmethod
    def judge(self, thrower: Thrower) -> Outcome:
        """For a throw that ran its course."""

    @abstractmethod
    def last_throw(self, context: ViewContext) -> LastThrow:
        """From the game's verdict, so with every correction. Once revealed, it is this one."""

    @abstractmethod
    def after_hold(self, now: int) -> int | None:
        """The time until which moves may be confirmed on devices, if any may."""

    @abstractmethod
    def faces_machine(self, thrower: Thrower) -> bool: ...

    @property
    def deadline(self) -> int | None:
        return self._confirm_by_ms

    def on_deadline(self, now: int) -> None:
        self.ended = "thrown"

    def play(self, seat: SeatId | None, action: BaseAction, now: int) -> Facts:
        facts: Facts = {}
        thrower = self.throwers.get(seat or 0)
        match action:
            case Throw() if thrower:
                facts = self._throw(thrower, action, now)
            case AllSent():
                facts = {} if thrower and thrower.delivery.take_all_sent(action, now) else REPEAT
            case Freeze() if seat is None:
                facts = self._freeze(action, now)
            case Close() if seat is None:
                self._close(action, now)
            case Presence():
                if thrower:
                    thrower.note(action, now)
            case Stop(reason="skipped") if self._is_made(now):
                self.is_hurried = True
            case Stop():
                self.ended = action.reason if action.team is None else None
            case _:
                raise Refusal("not_allowed")
        waiting = (each for each in self.throwers.values() if each.down_since_ms is None)
        if self.closed and (self.is_hurried or not any(map(self._can_throw, waiting))):
            self.ended = self.ended or "thrown"
        return facts

    def can_resume_at(self, now: int) -> bool:
        """A hand cannot pick up a throw in the middle."""
        return self.closed or now < self.schedule.start_ms

    def is_quiet(self, action: BaseAction, facts: Facts) -> bool:
        return isinstance(action, Freeze | AllSent)

    def outcomes(self) -> list[Outcome]:
        watched = [
            Outcome(seat=each.seat, team=each.team, outcome="watched", counts=False)
            for each in self._watchers
        ]
        throwers = self.throwers.values()
        if self.ended == "thrown":
            return [*map(self.judge, throwers), *watched]
        return [*(each.outcome("stopped", 0, {}) for each in throwers), *watched]

    def recordings(self) -> dict[SeatId | None, bytes]:
        recorders = ((seat, each.recorder) for seat, each in self.throwers.items())
        return {seat: recorder.recording for seat, recorder in recorders if recorder.recording}

    def camera_order(self, viewer: Viewer) -> CameraOrder | None:
        is_open = viewer.seat in self.throwers and not (self.closed or self.ended)
        order = AT_FRONT if self.front else self.order
        return order if is_open else None

    def keep(self, viewer: Viewer, frame: HandsFrame, now: int, origin_ms: int) -> bool:
        schedule, captured_ms = self.schedule, min(frame.captured_ms - origin_ms, now)
        if viewer.seat and schedule.start_ms <= captured_ms:
            thrower, reveal_ms = self.throwers[viewer.seat], schedule.reveal_ms
            thrower.delivery.note_frame(captured_ms, now)
            if captured_ms <= schedule.end_ms:
                thrower.recorder.add(frame, captured_ms - reveal_ms, now - reveal_ms)
        return True

    def feeds(self, viewer: Viewer, context: ViewContext) -> Sequence[Feed]:
        thrower = self.throwers.get(viewer.seat or 0)
        return [thrower.commitment] if thrower else []

    def view(self, viewer: Viewer, context: ViewContext) -> ThrowView:
        thrower = self.throwers.get(viewer.seat or 0)
        last = self.last_throw(context)
        outcomes = last.outcomes if last.number == self.number else {}
        outcome = outcomes.get(viewer.seat)
        lanes = self.throwers if self.front and viewer.role != "player" else {}
        return ThrowView(
            phase="revealed" if self.ended else "confirming" if self.closed else "throwing",
            schedule=self.schedule,
            confirm_by_ms=None if self.ended else self._confirm_by_ms,
            mine=self._my_throw(thrower, outcome) if thrower and not thrower.gone else None,
            machine=self.machine_view(context),
            duel=self.duel_view(viewer, context),
            appeal=last.appeal(viewer),
            lanes=[self._lane_throw(each, outcomes.get(seat)) for seat, each in lanes.items()],
        )

    def machine_view(self, context: ViewContext) -> MachineView | None:
        return None

    def duel_view(self, viewer: Viewer, context: ViewContext) -> DuelView | None:
        return None

    def asked_of(self, thrower: Thrower) -> Move | None:
        return None

    def insight(self, thrower: Thrower) -> Insight | None:
        return None

    def _my_throw(self, thrower: Thrower, outcome: Outcome | None) -> MyThrow:
        return MyThrow(
            locked=thrower.move,
            can_throw=self._can_throw(thrower) and not self.front,
            asked=self.asked_of(thrower),
            result=self._result_for(thrower, outcome) if outcome else None,
        )

    def _lane_throw(self, thrower: Thrower, outcome: Outcome | None) -> LaneThrow:
        return LaneThrow(
            faces_machine=self.faces_machine(thrower),
            can_tap=self._can_tap(thrower),
            tapped=thrower.thrown.move if thrower.thrown else None,
            result=self._result_for(thrower, outcome) if outcome else None,
        )

    def _result_for(self, thrower: Thrower, outcome: Outcome) -> ThrowResult:
        move, seal = move_in(outcome.facts, "scored_move"), thrower.seal
        return ThrowResult(
            outcome=outcome.outcome,
            points=outcome.points,
            move=move,
            side_move=move_in(outcome.facts, "side_move"),
            against=move_in(outcome.facts, "against"),
            trouble=None if move else thrower.trouble,
            correctable=can_appeal(outcome, at_front=bool(self.front)),
            corrected=claimed_move(outcome),
            opening=Opening(move=seal.move, nonce=seal.nonce) if seal else None,
            insight=self.insight(thrower),
        )

    def _is_made(self, now: int) -> bool:
        """All that is left is to wait, for a stalled link or for a move to be confirmed."""
        return self.closed or (now >= self.schedule.end_ms and not self.front)

    def _can_throw(self, thrower: Thrower) -> bool:
        if self.ended or thrower.gone or thrower.move:
            return False
        if self.closed and not self.front:
            return bool(self._confirm_by_ms and (thrower.unread or thrower.stalled))
        return True

    def _can_tap(self, thrower: Thrower) -> bool:
        was_read = thrower.seen and thrower.seen.move
        return self.closed and not (self.ended or thrower.gone or was_read)

    def _tap(self, thrower: Thrower, throw: Throw) -> Facts:
        """The teacher saw the move made on the beat, so it is never late."""
        if not self._can_tap(thrower):
            raise Refusal("not_now")
        if throw.move == thrower.move:
            return REPEAT
        thrower.thrown = Throw(move=throw.move, made_ms=self.schedule.reveal_ms)
        thrower.confirmed = thrower.unread
        return {}

    def _throw(self, thrower: Thrower, throw: Throw, now: int) -> Facts:
        if self.front:
            return self._tap(thrower, throw)
        if thrower.thrown:
            return REPEAT
        claimed_ms = throw.claimed_ms(now)
        if not self._can_throw(thrower) or (claimed_ms > self.schedule.end_ms and not self.closed):
            raise Refusal("too_late")
        if thrower.watched and not (self.closed or self._tapped_unheard(thrower, claimed_ms)):
            raise Refusal(Reason.HAND_IS_WATCHED)
        thrower.thrown = throw.model_copy(update={"made_ms": throw.credited_ms(now)})
        thrower.claimed_ms, thrower.confirmed = claimed_ms, thrower.unread
        thrower.delivery.note_tap(now)
        return {}

    def _tapped_unheard(self, thrower: Thrower, claimed_ms: int) -> bool:
        """A stall hid an early tap. It stands, unless the hand showed a move, which is a bluff."""
        seal, schedule = thrower.seal, self.schedule
        timed_out = seal and seal.waited_ms == schedule.wait_ms and seal.by == "habit"
        return bool(timed_out) and claimed_ms < schedule.cutoff_ms

    def _freeze(self, freeze: Freeze, now: int) -> Facts:
        """These checks are what `verify` holds a log to."""
        for seat, seal in freeze.seals.items():
            thrower = self.throwers.get(seat)
            if self.closed or not thrower or thrower.seal:
                raise Refusal("not_now")
            too_late = seal.predicted and not self.schedule.can_predict_at(now, seal.waited_ms)
            if too_late or seal.waited_ms > thrower.delivery.waited_ms:
                raise Refusal("too_late")
        self.sealed_ms = now
        for seat, seal in freeze.seals.items():
            self.throwers[seat].seal = seal
            self.throwers[seat].commitment.set(Commitment.to(self.number, seal.move, seal.nonce))
        return {"lead_ms": self.schedule.reveal_ms - now}

    def _close(self, close: Close, now: int) -> None:
        if self.sealed_ms is None or self.closed or now < self.schedule.end_ms:
            raise Refusal("not_now")
        self.closed, self._confirm_by_ms = True, None if self.front else self.after_hold(now)
        for seat, thrower in self.throwers.items():
            thrower.seen = close.seen.get(seat)
