"""Carries out the teacher's commands."""

from collections.abc import Mapping, Sequence
from typing import assert_never

from game_rules.lesson import events, teams
from game_rules.lesson.class_list import ClassList
from game_rules.lesson.roster import Seat
from game_rules.model import SeatId, TeamId
from game_rules.protocol import commands
from game_rules.refusal import Refusal
from game_rules.room.admission import Admission
from game_rules.room.corrections import correction_event
from game_rules.room.game_flow import GameFlow
from game_rules.room.journal import Journal
from game_rules.room.seat_names import Person, people_called, people_on_list, renamed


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
            case commands.Blank():
                self._blank(command.board, now)
            case _ if isinstance(command, commands.CorrectingCommand):
                self._correct(command, now)
            case _:
                self._seating(command, now)

    def class_would_change(self, class_id: str | None) -> bool:
        """Whether the lesson is already another class's: its pupils have joined, or have played."""
        chosen = self._roster.class_list
        if not chosen or chosen.class_id == class_id:
            return False
        seats = self._roster.seats.values()
        return bool(self._lesson.match) or any(any(seat.pupils) for seat in seats)

    def choose_class(self, class_list: ClassList | None) -> None:
        """Takes up a list, or a newer version of the one in use.

        A pupil who is known by id follows a change of name. Anyone else who is here is matched by
        name. Between games, the list also brings whatever is new in its teams.
        """
        class_id, name = (class_list.id, class_list.name) if class_list else (None, "")
        if self.class_would_change(class_id):
            raise Refusal("not_now")
        record, pupils = self._journal.record, class_list.pupils if class_list else []
        before = self._roster.listed
        record(events.ClassChosen(class_id=class_id, name=name))
        for pupil in pupils:
            record(events.Listed(pupil=pupil.id, team=pupil.team, name=pupil.name))
        for seat in [*self._roster.seats.values()]:
            self._name_seat(seat, people_on_list(seat, self._roster, before))

        if not self._lesson.in_game:
            self._follow_listed_teams(before)

    def _follow_listed_teams(self, before: Mapping[str, events.Listed]) -> None:
        listed, seated = self._roster.listed, self._roster.seated
        changed: dict[str | None, TeamId] = {
            pupil: each.team
            for pupil, each in listed.items()
            if each.team is not None and (pupil not in before or before[pupil].team != each.team)
        }
        if not changed:
            return
        had_teams = any(each.team is not None for each in before.values() if each.pupil in listed)
        count = max(self._roster.teams if had_teams else 0, max(changed.values()) + 1)
        moves = {} if had_teams else teams.balanced(seated, count)
        moves |= {seat.id: changed[seat.pupils[0]] for seat in seated if seat.pupils[0] in changed}
        self._journal.record(events.TeamsChanged(teams=count, moves=moves))

    def _correct(self, command: commands.CorrectingCommand, now: int) -> None:
        if not (event := correction_event(self._lesson, command)):
            return
        subject = event
        if isinstance(event, events.CorrectionUndone):
            subject = self._lesson.results.corrections[event.correction].event
        self._journal.record(event)
        play = self._flow.running
        if play and isinstance(subject, events.RoundVoided) and subject.round == play.started.round:
            if subject is not event:
                play.carry_on(subject.team)
            else:
                play.stop_soon(subject.team, now)

    def _control(self, control: commands.Control, now: int) -> None:
        round_now = self._flow.live.started.round if self._flow.live else None
        if control.round not in (None, round_now) or control.phase not in (None, self._flow.phase):
            return
        match control.do:
            case "start":
                self._flow.start(now)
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
                self._admission.put_back(command.seat)
                self._flow.include(command.seat, now)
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
        names = [*map(Person, seat.names, seat.pupils)]
        for place, typed in enumerate(rename.names):
            if typed != seat.names[place]:
                names[place] = renamed(seat, place, typed, self._lesson)
                self._name_seat(seat, names)

    def _free_name(self, command: commands.FreeName) -> None:
        seat = self._roster.seat(command.seat)
        names = [*map(Person, seat.names, seat.pupils)]
        if command.place < seat.people and seat.pupils[command.place]:
            [guest] = people_called([""], self._lesson, filtered=False)
            names[command.place] = guest
            self._name_seat(seat, names)

    def _name_seat(self, seat: Seat, people: Sequence[Person]) -> None:
        names, pupils = [each.name for each in people], [each.pupil for each in people]
        if (names, pupils) != (seat.names, seat.pupils):
            self._journal.record(events.Renamed(seat=seat.id, pupils=pupils, names=names))

    def _remove(self, seats: Sequence[SeatId], now: int) -> None:
        for seat in [self._roster.seat(seat_id) for seat_id in seats]:
            self._flow.unseat(events.Unseated(seat=seat.id, reason="removed"), now)

    def _move(self, move: commands.MoveToTeam) -> None:
        self._roster.check_team(move.team)
        moves = {self._roster.seat(move.seat).id: move.team}
        self._journal.record(events.TeamsChanged(teams=self._roster.teams, moves=moves))

    def _make_teams(self, command: commands.MakeTeams) -> None:
        if command.teams != self._roster.teams and self._lesson.in_game:
            raise Refusal("not_now")
        if command.shuffle:
            moves = teams.shuffled(self._roster.seated, command.teams, self._lesson.chance())
        else:
            moves = teams.balanced(self._roster.seated, command.teams)
        self._journal.record(events.TeamsChanged(teams=command.teams, moves=moves))

    def _blank(self, board: int, now: int) -> None:
        if not (play := self._flow.live):
            raise Refusal("not_now")
        play.round.blank(board, play.clock.read(now))
        self._journal.record(events.BoardBlanked(round=play.started.round, board=board))
