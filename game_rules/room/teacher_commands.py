"""Carries out the teacher's commands."""

from collections.abc import Sequence
from typing import assert_never

from game_rules.lesson import events, teams
from game_rules.model import SeatId
from game_rules.protocol import commands
from game_rules.refusal import Refusal
from game_rules.room.admission import Admission
from game_rules.room.corrections import correction_event
from game_rules.room.front_seats import clear_front_seats, seat_for_front
from game_rules.room.game_flow import GameFlow
from game_rules.room.journal import Journal
from game_rules.room.seat_names import Person, name_seat, people_called, renamed


class TeacherCommands:
    def __init__(self, journal: Journal, admission: Admission, flow: GameFlow) -> None:
        self._journal = journal
        self._lesson = journal.lesson
        self._roster = journal.lesson.roster
        self._admission = admission
        self._flow = flow

    def handle(self, command: commands.TeacherCommand, now: int) -> None:
        match command:
            case commands.Configure():
                self._flow.configure(command.settings)
            case commands.Control():
                self._control(command, now)
            case commands.StartAtFront():
                self._start(now, command)
            case commands.CallAnother():
                self._flow.call_another(command.seat, now)
            case _ if isinstance(command, commands.CorrectingCommand):
                self._correct(command, now)
            case _:
                self._seating(command, now)

    def _correct(self, command: commands.CorrectingCommand, now: int) -> None:
        if not (event := correction_event(self._lesson, command)):
            return
        subject = event
        if isinstance(event, events.CorrectionUndone):
            subject = self._lesson.results.corrections[event.correction].event
        self._journal.record(event)
        live = self._flow.running
        if live and isinstance(subject, events.RoundVoided) and subject.round == live.started.round:
            if subject is not event:
                live.carry_on(subject.team)
            else:
                live.stop_soon(subject.team, now)

    def _start(self, now: int, at_front: commands.StartAtFront | None = None) -> None:
        if self._lesson.in_game:
            raise Refusal("not_now")
        clear_front_seats(self._journal)
        try:
            front = None
            if at_front:
                front = seat_for_front(self._journal, self._admission, camera=at_front.camera)
            self._flow.start(now, front)
        except Refusal:
            clear_front_seats(self._journal)
            raise

    def _control(self, control: commands.Control, now: int) -> None:
        round_now = self._flow.live.started.round if self._flow.live else None
        if control.round not in (None, round_now) or control.phase not in (None, self._flow.phase):
            return
        match control.do:
            case "start":
                self._start(now)
            case "pause":
                self._flow.hold(self._flow.pause or "teacher", now)
            case "resume":
                self._flow.resume(now)
            case "skip":
                self._flow.skip(now)
            case "end_game":
                self._flow.end_game(now)
            case "lobby":
                self._flow.to_lobby()
                clear_front_seats(self._journal)
            case "end_lesson":
                self._flow.close(events.RoomClosed(reason="teacher"), now)
            case _:
                assert_never(control.do)

    def _seating(self, command: commands.SeatingCommand, now: int) -> None:
        match command:
            case commands.Lock():
                self._journal.record(events.RoomLocked(locked=command.locked))
            case commands.Rename():
                self._rename(command)
            case commands.FreeName():
                self._free_name(command)
            case commands.Remove():
                self._remove(command.seats, now)
            case commands.PutBack():
                self._put_back(command.seat, now)
            case commands.Readmit():
                self._admission.issue_pass(command.seat)
            case commands.Excuse():
                self._flow.excuse(command.seat, now, excused=command.excused)
            case commands.MoveToTeam():
                self._move(command)
            case commands.MakeTeams():
                self._make_teams(command)
            case _:
                assert_never(command)

    def _rename(self, rename: commands.Rename) -> None:
        seat = self._roster.seat(rename.seat)
        if len(rename.names) != seat.people:
            raise Refusal("bad_message")
        names = [*map(Person, seat.names, seat.pupils, strict=True)]
        for place, typed in enumerate(rename.names):
            if typed != seat.names[place]:
                names[place] = renamed(seat, place, typed, self._lesson)
                name_seat(self._journal, seat, names)

    def _free_name(self, command: commands.FreeName) -> None:
        seat = self._roster.seat(command.seat)
        names = [*map(Person, seat.names, seat.pupils, strict=True)]
        if command.place < seat.people and seat.pupils[command.place]:
            [guest] = people_called([""], self._lesson, language=self._journal.languages.of_teacher)
            names[command.place] = guest
            name_seat(self._journal, seat, names)

    def _remove(self, seats: Sequence[SeatId], now: int) -> None:
        for seat in [self._roster.seat(seat_id) for seat_id in seats]:
            self._flow.unseat(events.Unseated(seat=seat.id, reason="removed"), now)

    def _put_back(self, seat: SeatId, now: int) -> None:
        self._admission.put_back(seat)
        self._flow.include(seat, now)
        if self._flow.phase == "lobby":
            clear_front_seats(self._journal)

    def _move(self, move: commands.MoveToTeam) -> None:
        self._roster.check_team(move.team)
        if self._roster.seat(move.seat).stands_for_team:
            raise Refusal("not_now")
        moves = {move.seat: move.team}
        self._journal.record(events.TeamsChanged(teams=self._roster.teams, moves=moves))

    def _make_teams(self, command: commands.MakeTeams) -> None:
        if command.teams != self._roster.teams and self._lesson.in_game:
            raise Refusal("not_now")
        for seat in self._roster.seated:
            if seat.stands_for_team and seat.team >= command.teams:
                self._journal.record(events.Unseated(seat=seat.id, reason="left"))
        pupils = [seat for seat in self._roster.seated if not seat.stands_for_team]
        if command.shuffle:
            moves = teams.shuffled(pupils, command.teams, self._lesson.chance())
        else:
            moves = teams.balanced(pupils, command.teams)
        self._journal.record(events.TeamsChanged(teams=command.teams, moves=moves))
