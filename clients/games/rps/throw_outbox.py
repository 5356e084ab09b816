"""A device's side of the cutoff: it gives away nothing later until it has the commitment."""

from clients.connection import Connection
from clients.games.outbox import Outbox, Outgoing
from game_rules.games.rps.actions import AllSent, Throw
from game_rules.games.rps.commitment import Commitment
from game_rules.games.rps.views import ThrowView
from game_rules.protocol.commands import Act
from game_rules.protocol.frames import HandsFrame


class ThrowOutbox(Outbox):
    def __init__(self) -> None:
        self._round = 0
        self._held: list[Outgoing] = []
        self._has_said = False

    def due(
        self, connection: Connection, new: Outgoing | None, tracked_ms: float | None = None
    ) -> list[Outgoing]:
        throw, shown = connection.view.stage, connection.view.scene.round
        if not (isinstance(throw, ThrowView) and throw.machine and throw.mine and shown):
            return super().due(connection, new)
        if shown.id != self._round:
            self._round, self._held, self._has_said = shown.id, [], False
        cutoff_ms = shown.origin_ms + throw.schedule.cutoff_ms
        is_tap = isinstance(new, Act) and isinstance(new.action, Throw)
        due: list[Outgoing] = []
        if new:
            is_secret = is_tap or (isinstance(new, HandsFrame) and new.captured_ms >= cutoff_ms)
            (self._held if is_secret else due).append(new)

        tapped = is_tap and connection.server_ms() < cutoff_ms
        is_all_sent = tapped or (tracked_ms is not None and tracked_ms >= cutoff_ms)
        is_open = throw.phase == "throwing" and not connection.view.scene.pause
        if is_all_sent and is_open and not self._has_said:
            self._has_said = True
            due.append(Act(round=shown.id, action=AllSent(tapped=tapped)))

        heard = connection.heard.get(Commitment)
        if heard and isinstance(heard.message, Commitment) and heard.message.round == shown.id:
            due, self._held = due + self._held, []
        return due
