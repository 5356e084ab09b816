"""A room's one entrance: (who, input, now) -> events on record, and a next deadline.

Each input is checked before anything changes, so a `Refusal` leaves the room as it was.
"""

from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import Literal

from game_rules.hands.camera_hands import CameraHands
from game_rules.lesson import events
from game_rules.lesson.class_list import ClassList
from game_rules.library import Library
from game_rules.model import BaseTool, SeatId
from game_rules.protocol import commands
from game_rules.protocol.commands import Meaning
from game_rules.protocol.frames import HandsFrame, Pointer, Sighting
from game_rules.protocol.messages import ComeBack, Join, Resume
from game_rules.refusal import Refusal
from game_rules.room import class_choice
from game_rules.room.admission import Admission, Ticket
from game_rules.room.connected_seats import Device
from game_rules.room.game_flow import GameFlow
from game_rules.room.journal import Journal
from game_rules.room.link_watch import LinkWatch
from game_rules.room.teacher_commands import TeacherCommands
from game_rules.room.view_builder import ViewBuilder
from game_rules.round import Viewer

_player = cache(partial(Viewer, "player"))  # One is wanted for every frame.


class Room:
    def __init__(
        self, history: Iterable[events.Event], library: Library, new_secret: Callable[[], str]
    ) -> None:
        self._journal = Journal(history, library)
        self._flow = GameFlow(self._journal, new_secret)
        self._admission = Admission(self._journal, new_secret)
        self._teacher_commands = TeacherCommands(self._journal, self._admission, self._flow)
        self.link_watch = LinkWatch(self._flow)
        self.lesson = self._journal.lesson
        """To be read, and changed only by the methods here."""
        self.languages = self._journal.languages

    @classmethod
    def open(cls, library: Library, new_secret: Callable[[], str], *, simulated: bool) -> Room:
        room = cls((), library, new_secret)
        room._journal.record(events.RoomOpened(seed=new_secret(), simulated=simulated))
        return room

    # What the room has to tell

    @property
    def deadline(self) -> int | None:
        return self._flow.deadline

    @property
    def playing(self) -> bool:
        return self.lesson.in_game and not self._flow.pause

    def take_unsaved(self) -> list[events.Event]:
        return self._journal.take_unsaved()

    def views(self) -> ViewBuilder:
        return ViewBuilder(self.lesson, self._flow, self._journal.library)

    def free_names(self) -> list[str]:
        return self._admission.free_names()

    def player(self, seat: SeatId) -> Viewer:
        """Raises `Refusal` once the seat is no longer the pupil's."""
        return _player(seat, self.lesson.roster.occupied(seat).team)

    @property
    def anyone_connected(self) -> bool:
        return bool(self._flow.connected)

    # Time, and the server's own troubles

    def advance(self, now: int) -> bool:
        """Applies whatever is due, and says whether anyone's view may have changed."""
        return self._flow.advance(now)

    def give_back_time(self, last_awake: int, now: int) -> None:
        self._flow.give_back_time(last_awake, now)

    def interrupt(self, last_awake: int) -> None:
        self._flow.interrupt(last_awake)

    def wait_for_disk(self, now: int) -> None:
        self._flow.hold("cannot_save", now)

    def close(self, reason: Literal["teacher", "idle"], now: int) -> None:
        self._flow.close(events.RoomClosed(reason=reason), now)

    def stay_paused(self) -> None:
        """For a room that was unloaded for a moment, and has not really been restarted."""
        self._flow.hold("teacher", 0)

    def unload(self) -> None:
        """Closes only this copy of the room. The log says nothing of it."""
        self.lesson.closed = True

    # What people do

    def admit(self, greeting: Join | Resume | ComeBack) -> Ticket:
        match greeting:
            case Join():
                return self._admission.join(
                    greeting.names, greeting.attempt, greeting.guests, greeting.language
                )
            case Resume():
                return self._admission.resume(greeting.token)
            case ComeBack():
                return self._admission.readmit(greeting.readmit_pass)

    def connect(self, seat: SeatId, now: int, device: Device = "page") -> None:
        self._flow.connect(seat, now, device)

    def drop(self, seat: SeatId, now: int, device: Device = "page") -> None:
        self._flow.drop(seat, now, device)

    def class_would_change(self, class_id: str | None) -> bool:
        return class_choice.class_would_change(self.lesson, class_id)

    def choose_class(self, class_list: ClassList | None) -> None:
        class_choice.choose_class(self._journal, class_list)

    def choose_hands(
        self, viewer: Viewer, camera: CameraHands, frame: HandsFrame, now: int
    ) -> list[HandsFrame]:
        """Each lane's hands that count, to be read and sensed, unless the round keeps them."""
        if not (order := self._flow.camera_order(viewer)):
            return []
        lanes = camera.choose(frame, order)
        if not (live := self._flow.running) or self._flow.pause:
            return lanes
        round_ms, origin_ms = live.clock.read(now), live.clock.origin_ms
        return [
            each
            for each in lanes
            if (player := self._flow.player_at(viewer, each.lane))
            and not live.round.keep(player, each, round_ms, origin_ms)
        ]

    def sense(self, viewer: Viewer, sighting: Sighting, now: int) -> bool:
        """Says whether the hands did something, and so changed more than a feed."""
        stage, live = self._flow.stage, self._flow.running
        if live and self._flow.pause == "calling_up":
            before = dict(live.lanes.hands_up)
            if all_ready := live.lanes.all_ready_after(sighting):
                self._flow.resume(now)
            return all_ready or live.lanes.hands_up != before
        player = self._flow.player_at(viewer, sighting.lane)
        if not (stage and player) or self._flow.pause:
            return False
        if live:
            sighting = sighting._replace(origin_ms=live.clock.origin_ms)
        done = stage.sense(player, sighting, self._flow.stage_time(now))
        if isinstance(done, BaseTool):
            self._use(player, done, now)
        elif done and live:
            live.feed(player.seat, done, now)
        return done is not None

    def point(self, viewer: Viewer, pointer: Pointer, now: int) -> None:
        if viewer.role == "screen":
            raise Refusal("not_allowed")
        if stamp := pointer.stamp:  # A pause leaves room for what was drawn before it.
            in_time = not (self._flow.pause and stamp.at_ms >= self._flow.stage_time(now))
            wanted = self._is_on_stage(stamp.round) and (in_time or not pointer.pressed)
        else:
            wanted = not self._flow.pause
        if self._flow.stage and wanted:
            self._use(viewer, pointer, now)

    def handle(
        self, viewer: Viewer, command: commands.Command, now: int, link_delay_ms: int | None = None
    ) -> bool:
        """False if it was a quiet action, which needs no new views.

        `link_delay_ms` is the most that the sender's network can be blamed for. With none, as for
        a micro:bit, a time that the command claims is taken on trust.
        """
        if self.lesson.closed:
            raise Refusal("lesson_over")
        match command:
            case _ if viewer.role == "screen":
                raise Refusal("not_allowed")
            case commands.Act():
                return self._act(self._actor(viewer, command), command, now, link_delay_ms)
            case commands.Use():
                if command.round is None or self._is_on_stage(command.round):
                    self._use(viewer, command.tool, now)
            case BaseTool():
                self._use(viewer, command, now)
            case commands.Camera() | commands.Leave():
                if viewer.seat:
                    self._from_seat(viewer.seat, command, now)
            case _ if viewer.role == "teacher":
                self._teacher_commands.handle(command, now)
            case _:
                raise Refusal("not_allowed")
        return True

    def pair(
        self,
        viewer: Viewer,
        microbit: str | None,
        whom: SeatId | str | None,
        now: int,
        meaning: Meaning | None = None,
    ) -> None:
        """A pupil pairs their own seat. The teacher pairs any, or a new one, by number or name."""
        if self.lesson.closed:
            raise Refusal("lesson_over")
        if viewer.role == "teacher" and whom is not None:
            seat = self._admission.seat_called(whom, meaning) if isinstance(whom, str) else whom
        elif viewer.seat and whom is None:
            seat = viewer.seat
        else:
            raise Refusal("not_allowed")
        if (paired := self.lesson.roster.occupied(seat)).microbit != microbit:
            swapping = microbit and paired.microbit
            self._journal.record(events.MicrobitPaired(seat=seat, board=microbit))
            self._flow.drop(seat, now, "microbit")
            if not (swapping or paired.token_digest):  # The micro:bit is all that they play with.
                self._flow.excuse(seat, now, excused=microbit is None)

    def _actor(self, viewer: Viewer, act: commands.Act) -> Viewer:
        """At the front of the class nobody plays by device, and the teacher may act for a lane."""
        if self.lesson.front and viewer.role == "teacher":
            return self.player(act.seat) if act.seat else viewer
        if self.lesson.front or act.seat:
            raise Refusal("not_allowed")
        return viewer

    def _act(self, viewer: Viewer, act: commands.Act, now: int, link_delay_ms: int | None) -> bool:
        results = self.lesson.results
        if (past := results.rounds.get(act.round)) and past.game_number == results.game_number:
            if facts := self._journal.games[past.game].amend(past, viewer.seat, act.action):
                self._journal.record(events.Amended(round=act.round, seat=viewer.seat, facts=facts))
            return True
        live = self._flow.running
        if not live or live.started.round != act.round or live.is_closed_to(viewer.seat):
            raise Refusal("too_late")
        made_unawares = self._flow.pause == "teacher" and live.is_stalled(viewer.seat)
        if self._flow.pause and not made_unawares:
            raise Refusal("paused")
        action = act.action if link_delay_ms is None else act.action.sent_over(link_delay_ms)
        return live.feed(viewer.seat, action, now)

    def _is_on_stage(self, round_id: int) -> bool:
        return round_id == (self._flow.live.started.round if self._flow.live else 0)

    def _use(self, viewer: Viewer, tool: BaseTool | Pointer, now: int) -> None:
        if not (stage := self._flow.stage):
            raise Refusal("not_now")
        if note := stage.use(viewer, tool, self._flow.stage_time(now)):
            self._journal.record(note.model_copy(update={"round": self.lesson.rounds_started}))

    def _from_seat(self, seat: SeatId, command: commands.Camera | commands.Leave, now: int) -> None:
        if isinstance(command, commands.Leave):
            self._flow.unseat(events.Unseated(seat=seat, reason="left"), now)
        elif command.on:
            self._flow.connected.cameras.add(seat)
        else:
            self._flow.connected.cameras.discard(seat)
