"""Carries out the teacher's commands."""

from typing import assert_never

from game_rules.game import Presence
from game_rules.refusal import Refusal
from game_rules.room import commands, events, teams
from game_rules.room.class_list import ClassList
from game_rules.room.door import Door
from game_rules.room.journal import Journal
from game_rules.room.naming import people_called
from game_rules.room.show import Show
from game_rules.text.folding import squash


class Desk:
    def __init__(self, journal: Journal, door: Door, show: Show) -> None:
        self._journal = journal
        self._lesson = journal.lesson
        self._roster = journal.lesson.roster
        self._door = door
        self._show = show

    def handle(self, command: commands.TeacherCommand, now: int) -> None:
        match command:
            case commands.Configure():
                self._show.configure(command.settings)
            case commands.Control():
                self._control(command, now)
            case commands.Blank():
                self._blank(command.board, now)
            case commands.Void():
                if command.team is not None:
                    self._roster.check_team(command.team)
                self._show.void(command.round, command.team, command.note, now)
            case commands.Adjust():
                self._adjust(command)
            case _:
                self._seating(command, now)

    def choose_class(self, class_list: ClassList | None) -> None:
        """Those already here are matched to it by name, and move to its teams between games."""
        record, pupils = self._journal.record, class_list.pupils if class_list else []
        class_id, name = (class_list.id, class_list.name) if class_list else (None, "")
        record(events.ClassChosen(class_id=class_id, name=name))
        for pupil in pupils:
            record(events.Listed(pupil=pupil.id, team=pupil.team, name=pupil.name))

        moves = {}
        for seat in self._roster.seated:
            found = [self._roster.listed.get(squash(name)) for name in seat.names]
            ids = [each.pupil if each else None for each in found]
            if ids != seat.pupils:
                record(events.Renamed(seat=seat.id, pupils=ids, names=seat.names))
            if found[0] and found[0].team is not None:
                moves[seat.id] = found[0].team
        count = max((pupil.team + 1 for pupil in pupils if pupil.team is not None), default=0)
        if count and not self._lesson.in_game:
            moves = teams.balanced(self._roster.seated, count) | moves
            record(events.TeamsChanged(teams=count, moves=moves))

    def _control(self, control: commands.Control, now: int) -> None:
        match control.do:
            case "start":
                self._show.start(now)
            case "pause":
                self._show.hold(self._show.pause or "teacher", now)
            case "resume":
                self._show.resume(now)
            case "skip":
                self._show.skip(now)
            case "end_game":
                self._show.end_game(now)
            case "lobby":
                self._show.to_lobby()
            case "end_lesson":
                self._show.close(events.RoomClosed(reason="teacher"), now)
            case _:
                assert_never(control.do)

    def _seating(self, command: commands.SeatingCommand, now: int) -> None:
        match command:
            case commands.Lock():
                self._journal.record(events.RoomLocked(locked=command.locked))
            case commands.Rename():
                self._rename(command)
            case commands.Remove():
                for seat in [self._roster.seat(seat_id) for seat_id in command.seats]:
                    self._door.passes.pop(seat.id, None)
                    self._show.unseat(events.Unseated(seat=seat.id, reason="removed"), now)
            case commands.Readmit():
                self._door.issue_pass(command.seat)
            case commands.Excuse():
                self._excuse(command, now)
            case commands.Move():
                self._roster.check_team(command.team)
                moves = {self._roster.seat(command.seat).id: command.team}
                self._journal.record(events.TeamsChanged(teams=self._roster.teams, moves=moves))
            case commands.MakeTeams():
                self._make_teams(command)
            case _:
                assert_never(command)

    def _rename(self, rename: commands.Rename) -> None:
        seat = self._roster.seat(rename.seat)
        if len(rename.names) != seat.people:
            raise Refusal("bad_message")
        people = people_called(rename.names, self._lesson, filtered=False, seat=seat.id)
        # A nickname does not stop a pupil being who they are.
        pupils = [new.pupil or old for new, old in zip(people, seat.pupils, strict=True)]
        names = [person.name for person in people]
        self._journal.record(events.Renamed(seat=seat.id, pupils=pupils, names=names))

    def _excuse(self, excuse: commands.Excuse, now: int) -> None:
        seat = self._roster.seat(excuse.seat)
        self._journal.record(events.Excused(seat=seat.id, excused=excuse.excused))
        if excuse.excused:
            self._show.tell_round(seat.id, Presence(state="excused"), now)

    def _make_teams(self, command: commands.MakeTeams) -> None:
        if command.teams != self._roster.teams and self._lesson.in_game:
            raise Refusal("not_now")
        if command.shuffle:
            moves = teams.shuffled(self._roster.seated, command.teams, self._lesson.chance())
        else:
            moves = teams.balanced(self._roster.seated, command.teams)
        self._journal.record(events.TeamsChanged(teams=command.teams, moves=moves))

    def _blank(self, board: int, now: int) -> None:
        if not (play := self._show.play):
            raise Refusal("not_now")
        play.round.blank(board, play.clock.read(now))
        self._journal.record(events.BoardBlanked(round=play.started.round, board=board))

    def _adjust(self, adjust: commands.Adjust) -> None:
        if not self._lesson.match:
            raise Refusal("not_now")
        if adjust.seat is not None:
            team = self._roster.seat(adjust.seat).team
        elif adjust.team is not None:
            self._roster.check_team(team := adjust.team)
        else:
            raise Refusal("bad_message")
        self._journal.record(
            events.ScoreAdjusted(
                seat=adjust.seat, team=team, points=adjust.points, note=adjust.note
            )
        )
