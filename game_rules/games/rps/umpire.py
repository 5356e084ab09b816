"""Calls a live throw's freeze and close, which is where its models run."""

from collections.abc import Callable, Sequence
from typing import Protocol

from game_rules.games.rps.actions import Close, Freeze, Seal, Seen
from game_rules.games.rps.final_move import final_moves
from game_rules.games.rps.round import ThrowRound
from game_rules.games.rps.thrower import Thrower
from game_rules.hands.recogniser import Recogniser
from game_rules.model import SeatId

LATE_MS = 25
"""A call any later than this was held up by the server."""
CATCH_UP_MS = 150
GESTURE_GRACE_MS = 900
"""A micro:bit is sure that a gesture has ended only some time after it has."""


class Opponent(Protocol):
    """The machine."""

    def seal(
        self, throwers: Sequence[Thrower], new_secret: Callable[[], str], *, in_time: bool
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
        # The first call only tests that the server is awake. A stall may end just on the close.
        self._calls_ms = [live.schedule.end_ms - CATCH_UP_MS, live.schedule.end_ms]

    @property
    def due_ms(self) -> int | None:
        if self._live.frozen_ms is None:
            return self._live.schedule.cutoff_ms
        return None if self._live.closed else self._calls_ms[0]

    def call(self, now: int) -> Freeze | Close | None:
        live = self._live
        throwers = [each for each in live.throwers.values() if each.thrown or not each.gone]
        if live.frozen_ms is None:
            in_time = now < live.schedule.reveal_ms
            return Freeze(seals=self._opponent.seal(throwers, self._new_secret, in_time=in_time))
        due_ms = self._calls_ms.pop(0)
        if due_ms <= live.schedule.end_ms and now > due_ms + LATE_MS:
            # Moves made in good time are still waiting in the sockets, and the seals stay shut.
            self._calls_ms = [now + CATCH_UP_MS]
        elif due_ms == live.schedule.end_ms and any(
            e.entrant.board and not e.thrown for e in throwers
        ):
            self._calls_ms = [due_ms + GESTURE_GRACE_MS]
        if self._calls_ms:
            return None
        return self._close(throwers, held_up=live.frozen_ms > live.schedule.cutoff_ms + LATE_MS)

    def _close(self, throwers: Sequence[Thrower], *, held_up: bool) -> Close:
        by_camera = [each for each in throwers if each.has_camera and not each.thrown]
        recorders = [each.recorder for each in by_camera]
        moves = final_moves(recorders, self._recogniser, at_front=bool(self._live.front))
        seen = {each.entrant.seat: move for each, move in zip(by_camera, moves, strict=True)}
        return Close(
            seen={
                each.entrant.seat: self._opponent.explain(
                    each, seen.get(each.entrant.seat) or Seen(), held_up=held_up
                )
                for each in throwers
            }
        )
