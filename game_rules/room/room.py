"""A room's one entrance: (who, input, now) -> events on record, and a next deadline.

Each input is checked before anything changes, so a `Refusal` leaves the room as it was.
"""

from collections.abc import Callable, Iterable
from functools import cache, partial

from game_rules.game import Viewer
from game_rules.games.all_games import Library
from game_rules.lesson import events
from game_rules.model import SeatId
from game_rules.protocol import commands
from game_rules.protocol.camera_order import CameraOrder
from game_rules.protocol.frames import HandsFrame, Pointer, Sighting
from game_rules.refusal import Refusal
from game_rules.room.admission import Admission, Meaning
from game_rules.room.game_flow import GameFlow
from game_rules.room.journal import Journal
from game_rules.room.teacher_commands import TeacherCommands

_player = cache(partial(Viewer, "player"))  # One is wanted for every frame.


class Room:
    def __init__(
        self, history: Iterable[events.Event], library: Library, new_secret: Callable[[], str]
    ) -> None:
        self.library = library
        self.journal = Journal(history, library.games())
        self.lesson = self.journal.lesson
        self.flow = GameFlow(self.journal, library.recogniser.version, new_secret)
        self.admission = Admission(self.journal, new_secret)
        self.teacher_commands = TeacherCommands(self.journal, self.admission, self.flow)

    @classmethod
    def open(cls, library: Library, new_secret: Callable[[], str], *, simulated: bool) -> "Room":
        room = cls((), library, new_secret)
        room.journal.record(events.RoomOpened(seed=new_secret(), simulated=simulated))
        return room

    def player(self, seat: SeatId) -> Viewer:
        """Raises `Refusal` once the seat is no longer the pupil's."""
        return _player(seat, self.lesson.roster.occupied(seat).team)

    def camera_order(self, viewer: Viewer) -> CameraOrder | None:
        stage = self.flow.stage
        return stage.camera_order(viewer) if stage and not self.flow.pause else None

    def keep(self, viewer: Viewer, frame: HandsFrame, now: int) -> bool:
        """Says whether the frame is dealt with. If not, it is to be read and sensed."""
        if not self.camera_order(viewer):
            return True
        play = self.flow.running
        return play is not None and play.round.keep(
            viewer, frame, play.clock.read(now), play.clock.origin_ms
        )

    def sense(self, viewer: Viewer, sighting: Sighting, now: int) -> bool:
        """Says whether the hands made a move, and so changed more than the ink."""
        stage = self.flow.stage
        if not stage or self.flow.pause:
            return False
        move = stage.sense(viewer, sighting, self.flow.stage_time(now))
        if move and self.flow.running:
            self.flow.running.feed(viewer.seat, move, now)
        elif move:
            stage.use(viewer, move, now)
        return move is not None

    def point(self, viewer: Viewer, pointer: Pointer, now: int) -> None:
        if viewer.role == "screen":
            raise Refusal("not_allowed")
        if self.flow.stage and not self.flow.pause:
            self.flow.stage.point(viewer, pointer, self.flow.stage_time(now))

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
                if not self.flow.stage:
                    raise Refusal("not_now")
                self.flow.stage.use(viewer, command.tool, self.flow.stage_time(now))
            case commands.Camera() | commands.Leave():
                if viewer.seat:
                    self._from_seat(viewer.seat, command, now)
            case _ if viewer.role == "teacher":
                self.teacher_commands.handle(command, now)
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
            seat = self.admission.seat_called(whom, meaning) if isinstance(whom, str) else whom
        elif viewer.seat and whom is None:
            seat = viewer.seat
        else:
            raise Refusal("not_allowed")
        if (paired := self.lesson.roster.occupied(seat)).board != board:
            swapping = board and paired.board
            self.journal.record(events.MicrobitPaired(seat=seat, board=board))
            self.flow.drop(seat, now, "board")
            if not (swapping or paired.token_digest):  # The micro:bit is all that they play with.
                self.flow.excuse(seat, now, excused=board is None)

    def _act(self, viewer: Viewer, act: commands.Act, now: int, link_delay_ms: int | None) -> bool:
        results = self.lesson.results
        if (past := results.rounds.get(act.round)) and past.game_number == results.game_number:
            if facts := self.journal.games[past.game].amend(past, viewer.seat, act.action):
                self.journal.record(events.Amended(round=act.round, seat=viewer.seat, facts=facts))
            return True
        play = self.flow.running
        if not play or play.started.round != act.round:
            raise Refusal("too_late")
        if self.flow.pause:
            raise Refusal("paused")
        action = act.action if link_delay_ms is None else act.action.sent_over(link_delay_ms)
        return play.feed(viewer.seat, action, now)

    def _from_seat(self, seat: SeatId, command: commands.Camera | commands.Leave, now: int) -> None:
        if isinstance(command, commands.Leave):
            self.flow.unseat(events.Unseated(seat=seat, reason="left"), now)
        elif command.on:
            self.flow.connected.cameras.add(seat)
        else:
            self.flow.connected.cameras.discard(seat)
