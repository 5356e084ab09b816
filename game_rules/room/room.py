"""A room's one entrance: (who, input, now) -> events on record, and a next deadline.

Each input is checked before anything changes, so a `Refusal` leaves the room as it was.
"""

from collections.abc import Callable, Iterable
from functools import cache, partial

from game_rules.game import Viewer
from game_rules.games import Library
from game_rules.model import SeatId
from game_rules.protocol.camera_order import CameraOrder
from game_rules.protocol.frames import HandsFrame, Pointer, Sighting
from game_rules.refusal import Refusal
from game_rules.room import commands, events
from game_rules.room.desk import Desk
from game_rules.room.door import Door, Meaning
from game_rules.room.journal import Journal
from game_rules.room.show import Show

_player = cache(partial(Viewer, "player"))  # One is wanted for every frame.


class Room:
    def __init__(
        self, history: Iterable[events.Event], library: Library, new_secret: Callable[[], str]
    ) -> None:
        self.library = library
        self.journal = Journal(history, library.games())
        self.lesson = self.journal.lesson
        self.show = Show(self.journal, library.recogniser.version, new_secret)
        self.door = Door(self.journal, new_secret)
        self.desk = Desk(self.journal, self.door, self.show)

    @classmethod
    def open(cls, library: Library, new_secret: Callable[[], str], *, simulated: bool) -> "Room":
        room = cls((), library, new_secret)
        room.journal.record(events.RoomOpened(seed=new_secret(), simulated=simulated))
        return room

    def player(self, seat: SeatId) -> Viewer:
        """Raises `Refusal` once the seat is no longer the pupil's."""
        return _player(seat, self.lesson.roster.occupied(seat).team)

    def camera_order(self, viewer: Viewer) -> CameraOrder | None:
        stage = self.show.stage
        return stage.camera_order(viewer) if stage and not self.show.pause else None

    def keep(self, viewer: Viewer, frame: HandsFrame, now: int) -> bool:
        """Says whether the frame is dealt with. If not, it is to be read and sensed."""
        if not self.camera_order(viewer):
            return True
        play = self.show.running
        return play is not None and play.round.keep(
            viewer, frame, play.clock.read(now), play.clock.origin_ms
        )

    def sense(self, viewer: Viewer, sighting: Sighting, now: int) -> bool:
        """Says whether the hands made a move, and so changed more than the ink."""
        stage = self.show.stage
        if not stage or self.show.pause:
            return False
        move = stage.sense(viewer, sighting, self.show.stage_time(now))
        if move and self.show.running:
            self.show.running.feed(viewer.seat, move, now)
        elif move:
            stage.use(viewer, move, now)
        return move is not None

    def point(self, viewer: Viewer, pointer: Pointer, now: int) -> None:
        if viewer.role == "screen":
            raise Refusal("not_allowed")
        if self.show.stage and not self.show.pause:
            self.show.stage.point(viewer, pointer, self.show.stage_time(now))

    def handle(
        self, viewer: Viewer, command: commands.Command, now: int, link_delay_ms: int | None = None
    ) -> bool:
        """False if it was a quiet move, which needs no new views.

        `link_delay_ms` is the most that the sender's network can be blamed for. With none, as for
        a micro:bit, a time that the command claims is taken on trust.
        """
        if self.lesson.closed:
            raise Refusal("lesson_over")
        match command:
            case _ if viewer.role == "screen":
                raise Refusal("not_allowed")
            case commands.Act():
                return self._act(viewer, command, now, link_delay_ms)
            case commands.Use():
                if not self.show.stage:
                    raise Refusal("not_now")
                self.show.stage.use(viewer, command.tool, self.show.stage_time(now))
            case commands.Camera() | commands.Leave():
                if viewer.seat:
                    self._from_seat(viewer.seat, command, now)
            case _ if viewer.role == "teacher":
                self.desk.handle(command, now)
            case _:
                raise Refusal("not_allowed")
        return True

    def pair(
        self,
        viewer: Viewer,
        board: str | None,
        whom: SeatId | str | None,
        now: int,
        meaning: Meaning | None = None,
    ) -> None:
        """A pupil pairs their own seat. The teacher pairs any, or a new one, by number or name."""
        if self.lesson.closed:
            raise Refusal("lesson_over")
        if viewer.role == "teacher" and whom is not None:
            seat = self.door.seat_called(whom, meaning) if isinstance(whom, str) else whom
        elif viewer.seat and whom is None:
            seat = viewer.seat
        else:
            raise Refusal("not_allowed")
        if (paired := self.lesson.roster.occupied(seat)).board != board:
            swapping = board and paired.board
            self.journal.record(events.MicrobitPaired(seat=seat, board=board))
            self.show.drop(seat, now, "board")
            if not (swapping or paired.token_digest):  # The micro:bit is all that they play with.
                self.show.excuse(seat, now, excused=board is None)

    def _act(self, viewer: Viewer, act: commands.Act, now: int, link_delay_ms: int | None) -> bool:
        results = self.lesson.results
        if (past := results.rounds.get(act.round)) and past.game_number == results.game_number:
            if facts := self.journal.games[past.game].amend(past, viewer.seat, act.action):
                self.journal.record(events.Amended(round=act.round, seat=viewer.seat, facts=facts))
            return True
        play = self.show.running
        if not play or play.started.round != act.round:
            raise Refusal("too_late")
        if self.show.pause:
            raise Refusal("paused")
        action = act.action if link_delay_ms is None else act.action.sent_over(link_delay_ms)
        return play.feed(viewer.seat, action, now)

    def _from_seat(self, seat: SeatId, command: commands.Camera | commands.Leave, now: int) -> None:
        if isinstance(command, commands.Leave):
            self.show.unseat(events.Unseated(seat=seat, reason="left"), now)
        elif command.on:
            self.show.connected.cameras.add(seat)
        else:
            self.show.connected.cameras.discard(seat)
