"""Plays from a seat: streams hands when asked, shows the game, and sends what is typed."""

from dataclasses import replace

from clients.camera.concurrency import until_one_ends
from clients.camera.display import Display
from clients.camera.hand_finder import HandFinder
from clients.camera.panel import Panel
from clients.camera.panel_inputs import PanelInputs
from clients.camera.room_panel import room_panel
from clients.camera.seat import KeptSeat
from clients.camera.tracker import Sight
from clients.catalogue import RefusedError, text
from clients.connection import local_ms
from clients.frame_filter import FrameFilter
from clients.games.all_games import GAMES, game_showing
from clients.games.outbox import Outbox, Outgoing, for_socket
from game_rules.protocol.camera_order import PREVIEW, CameraOrder
from game_rules.protocol.frames import HandsFrame
from game_rules.protocol.hands_chosen import Advice, HandsChosen
from game_rules.protocol.views import PlayerView

_REDRAW_S = 1 / 30
_NOTICE_MS = 3_000
_ADVISE_AFTER_MS = 1_000


class Player:
    def __init__(self, seat: KeptSeat, finder: HandFinder, display: Display) -> None:
        self._seat, self._finder, self._display = seat, finder, display
        self._sight: Sight | None = None
        self._advise_from_ms = 0.0
        self._next_frame_ms = 0.0
        self._filter = FrameFilter()
        self._outboxes = {name: game.outbox() for name, game in GAMES.items()}
        self._notice, self._notice_ends_ms = "", 0.0

    async def play(self) -> None:
        """Returns when the lesson is over."""
        self._display.listen_to_terminal()
        await until_one_ends(self._seat.hold(), self._track(), self._show(), self._obey())

    @property
    def _view(self) -> PlayerView | None:
        view = self._seat.connection.view if self._seat.connection else None
        return view if isinstance(view, PlayerView) else None

    @property
    def _order(self) -> CameraOrder | None:
        return self._view.camera if self._view else None

    @property
    def _cue(self) -> HandsChosen | None:
        connection = self._seat.connection
        heard = connection.heard.get(HandsChosen) if connection and self._order else None
        return heard.message if heard and isinstance(heard.message, HandsChosen) else None

    @property
    def _advice(self) -> Advice | None:
        if self._order and self._sight and not len(self._sight.image):
            return "no_hand"
        return cue.lanes[0].advice if (cue := self._cue) and cue.seen else None

    async def _track(self) -> None:
        while True:
            # A window shows the skeleton between rounds too, so that a pupil can find their place.
            asked = self._order
            idle = PREVIEW if self._display.has_window else None
            self._sight = await self._finder.look(asked or idle, self._cue)
            if not self._advice:
                self._advise_from_ms = local_ms() + _ADVISE_AFTER_MS
            frame = self._wanted(self._sight, asked) if asked and asked == self._order else None
            await self._send(frame, self._sight)

    async def _send(self, message: Outgoing | None, tracked: Sight | None = None) -> bool:
        """False if there is no connection."""
        if not (connection := self._seat.connection):
            return False
        game = game_showing(connection.view.stage)
        outbox = self._outboxes[game.name] if game else Outbox()
        tracked_ms = connection.server_ms(tracked.picture.captured_ms) if tracked else None
        due = outbox.due(connection, message, tracked_ms)
        return all([await self._seat.send(for_socket(each)) for each in due])

    def _wanted(self, sight: Sight, order: CameraOrder) -> HandsFrame | None:
        captured_ms, frame_ms = sight.picture.captured_ms, 1000 / order.fps
        # Half a frame of slack, or jitter would halve the rate of a camera that runs at `fps`.
        if self._seat.connection and captured_ms >= self._next_frame_ms - frame_ms / 2:
            self._next_frame_ms = max(self._next_frame_ms, captured_ms) + frame_ms
            server_ms = self._seat.connection.server_ms(captured_ms)
            shown = self._view.scene.round if self._view else None
            frame = sight.frame(server_ms, world=order.world)
            if self._filter.passes(frame, order, shown.origin_ms if shown else 0):
                return frame
        return None

    async def _show(self) -> None:
        while True:
            began_ms = local_ms()
            while self._seat.connection and self._seat.connection.refusals:
                self._tell(str(RefusedError(self._seat.connection.refusals.pop(0))))
            panel = self._panel()
            notice = self._notice if began_ms < self._notice_ends_ms else ""
            trouble = self._advice if began_ms > self._advise_from_ms else None
            advice = text(f"camera.{trouble}") if trouble else ""
            self._display.show(replace(panel, lines=[*panel.lines, advice, notice]), self._sight)
            # On a slow computer the window gives way to the socket and the tracker.
            spent_s = (local_ms() - began_ms) / 1000
            await self._display.linger(panel, max(_REDRAW_S - spent_s, spent_s))

    async def _obey(self) -> None:
        await self._seat.taken.wait()
        while True:
            if not (typed := (await self._display.typed.get()).strip()):
                continue
            if not (command := self._panel().command_for(typed)):
                self._tell(text("program.no_such_key" if self._view else "link.not_sent"))
            elif not await self._send(command):
                self._tell(text("link.not_sent"))

    def _panel(self) -> Panel:
        connection, canvases = self._seat.connection, self._seat.canvases
        if connection and (view := self._view):
            return room_panel(PanelInputs(view, connection.server_ms(), canvases, connection.heard))
        return Panel(text("link.reconnecting" if self._seat.taken.is_set() else "link.connecting"))

    def _tell(self, notice: str) -> None:
        self._notice, self._notice_ends_ms = notice, local_ms() + _NOTICE_MS
