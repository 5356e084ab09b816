"""Calls a live throw's freezes and its close, which is where its models run."""

from collections.abc import Callable, Sequence
from typing import Protocol

from game_rules.games.rps.actions import Close, Freeze, Seal, Seen
from game_rules.games.rps.final_move import final_moves
from game_rules.games.rps.round import ThrowRound
from game_rules.games.rps.schedule import SHOW_WITHIN_MS
from game_rules.games.rps.thrower import Thrower
from game_rules.hands.recogniser import Recogniser
from game_rules.model import SeatId

LATE_MS = 25
"""A call any later than this was held up by the server."""
GATHER_MS = 40
"""How long a frozen seat waits for others, since a batch costs little more than one seat."""
CATCH_UP_MS = 150
GESTURE_GRACE_MS = 900
"""A micro:bit is sure that a gesture has ended only some time after it has."""


class Opponent(Protocol):
    """The machine."""

    predicts: bool
    """One that does not has nothing to wait for, and seals its moves as the round opens."""

    def seal(
        self, throwers: Sequence[Thrower], new_secret: Callable[[], str], now: int
    ) -> dict[SeatId, Seal]: ...

    def explain(self, thrower: Thrower, seen: Seen, *, held_up: bool) -> Seen:
        """Adds what the log and the pupil should know of the prediction."""


class ThrowUmpire:
    def __init__(
        self,
        live: ThrowRound,
        opponent: Opponent,
        recogniser: Recogniser,
        new_secret: Callable[[], str],
    ) -> None:
        self._live = live
        self._opponent = opponent
        self._recogniser = recogniser
        self._new_secret = new_secret
        schedule = live.schedule
        self._unsealed = [*live.throwers.values()]
        self._wait_ends_ms = schedule.cutoff_ms + schedule.wait_ms if opponent.predicts else 0
        # A frame can freeze a seat but sets no timer, so the umpire also looks for itself.
        self._next_look_ms = min(schedule.cutoff_ms + GATHER_MS, self._wait_ends_ms)
        self._held_up = False
        # The first call only tests that the server is awake. A stall may end just on the close.
        self._calls_ms = [schedule.end_ms - CATCH_UP_MS, schedule.end_ms]

    @property
    def due_ms(self) -> int | None:
        if self._live.closed:
            return None
        if not self._is_sealing:
            return self._live.schedule.end_ms if self._live.is_hurried else self._calls_ms[0]
        frozen_ms = [ms for e in self._unsealed if (ms := e.delivery.frozen_ms) is not None]
        if not frozen_ms:
            return self._next_look_ms
        if len(frozen_ms) == len(self._unsealed):
            return max(frozen_ms)
        return min(min(frozen_ms) + GATHER_MS, self._next_look_ms)

    def call(self, now: int) -> Freeze | Close | None:
        if self._is_sealing:
            return self._freeze(now)
        live, due_ms = self._live, self._calls_ms.pop(0)
        throwers = [each for each in live.throwers.values() if each.thrown or not each.gone]
        if live.is_hurried:
            return self._close(throwers)
        unthrown = [each for each in throwers if not each.thrown]
        if due_ms <= live.schedule.end_ms and now > due_ms + LATE_MS:
            # Moves made in good time are still waiting in the sockets, and the seals stay shut.
            self._calls_ms = [now + CATCH_UP_MS]
        elif due_ms == live.schedule.end_ms and any(each.entrant.board for each in unthrown):
            self._calls_ms = [due_ms + GESTURE_GRACE_MS]
        elif not (self._calls_ms or live.front) and any(
            each.delivery.is_awaited(now) for each in unthrown
        ):
            self._calls_ms = [now + GATHER_MS]
        return None if self._calls_ms else self._close(throwers)

    @property
    def _is_sealing(self) -> bool:
        return bool(self._unsealed) or self._live.sealed_ms is None

    def _freeze(self, now: int) -> Freeze | None:
        self._held_up |= now > min(self._next_look_ms, self._wait_ends_ms) + LATE_MS
        if now >= self._next_look_ms:
            self._next_look_ms = min(now + GATHER_MS, self._wait_ends_ms)
        is_last = now >= self._wait_ends_ms
        frozen = [e for e in self._unsealed if is_last or e.delivery.frozen_ms is not None]
        self._unsealed = [e for e in self._unsealed if not is_last and e.delivery.frozen_ms is None]
        if not (frozen or is_last):
            return None
        return Freeze(seals=self._opponent.seal(frozen, self._new_secret, now))

    def _close(self, throwers: Sequence[Thrower]) -> Close:
        by_camera = [each for each in throwers if each.has_camera and not each.thrown]
        recorders = [each.recorder for each in by_camera]
        moves = final_moves(recorders, self._recogniser, at_front=bool(self._live.front))
        shown = {each.entrant.seat: move for each, move in zip(by_camera, moves, strict=True)}
        seen = {}
        for each in throwers:
            own = self._allowing_for_link(each, shown.get(each.entrant.seat))
            seen[each.entrant.seat] = self._opponent.explain(each, own, held_up=self._held_up)
        return Close(seen=seen)

    def _allowing_for_link(self, thrower: Thrower, shown: Seen | None) -> Seen:
        if self._live.front or not thrower.delivery.stalled:
            return shown or Seen()
        if shown and thrower.recorder.newest_ms < SHOW_WITHIN_MS:
            # The frames stop while the hand may still have been opening.
            return Seen(trouble="connection", stalled=True)
        return (shown or Seen()).model_copy(update={"stalled": True})
