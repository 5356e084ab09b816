"""The one exit for what anyone sees. Each view is built up from what its role may know."""

import math
from functools import cached_property
from typing import Literal

from game_rules.game import Viewer
from game_rules.model import Model, SeatId
from game_rules.refusal import Refusal
from game_rules.room import teams, views
from game_rules.room.room import Room
from game_rules.room.scoreboard import places


class Viewing:
    """A room at one moment. What the viewers share is worked out once."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._lesson = room.lesson
        self._show = room.show
        showing = room.lesson.round if room.show.phase == "results" else None
        gains = room.lesson.scoreboard.gains(showing.round) if showing else ({}, {})
        self._seat_gains, self._team_gains = gains

    def view(self, viewer: Viewer) -> views.View:
        stage = self._show.stage.view(viewer, self._holders) if self._show.stage else None
        if viewer.role == "screen":
            return views.ScreenView(scene=self._scene, stage=stage, seats=[*self._seats.values()])
        camera = self._room.camera_order(viewer)
        if viewer.seat is not None:
            return views.PlayerView(
                scene=self._scene,
                stage=stage,
                camera=camera,
                me=self._seats[viewer.seat],
                holder=self._holders[viewer.seat],
                excused=self._lesson.roster.seats[viewer.seat].excused,
                board=self._board_of(viewer.seat),
            )
        return views.TeacherView(
            scene=self._scene,
            stage=stage,
            camera=camera,
            seats=[*self._seats.values()],
            notes=self._seat_notes(),
            former=self._former_seats(),
            class_list=self._class_in_use(),
            game=self._lesson.match.started.game if self._lesson.match else None,
            rounds=self._past_rounds(),
            next_game=None if self._lesson.in_game else self._next_game(),
        )

    def news(self, viewer: Viewer) -> Model | None:
        """Of the quiet move that was played last."""
        return self._show.play.round.news(viewer, self._holders) if self._show.play else None

    @cached_property
    def _holders(self) -> dict[SeatId, str]:
        turns = self._lesson.round.holders if self._lesson.round else {}
        seats = self._lesson.roster.seats.values()
        return {seat.id: seat.names[turns.get(seat.id, 0)] for seat in seats}

    @cached_property
    def _seats(self) -> dict[SeatId, views.SeatView]:
        seated = self._lesson.roster.seated
        totals = {seat.id: self._lesson.scoreboard.seats[seat.id] for seat in seated}
        place = places(totals)
        return {
            seat.id: views.SeatView(
                seat=seat.id,
                names=seat.names,
                team=seat.team,
                connected=seat.id in self._show.connected,
                score=views.Score(
                    points=totals[seat.id],
                    place=place[seat.id],
                    gained=self._seat_gains.get(seat.id),
                ),
            )
            for seat in seated
        }

    @cached_property
    def _scene(self) -> views.Scene:
        return views.Scene(
            phase=self._show.phase,
            pause=self._show.pause,
            locked=self._lesson.locked,
            simulated=self._lesson.simulated,
            played=self._lesson.match is not None,
            round=self._round(),
            team_count=self._lesson.roster.teams,
            teams=self._teams(),
        )

    def _board_of(self, seat: SeatId) -> Literal["connected", "away"] | None:
        if not self._lesson.roster.seats[seat].board:
            return None
        return "connected" if seat in self._show.connected.seats["board"] else "away"

    def _round(self) -> views.RoundView | None:
        if not (play := self._show.play):
            return None
        number = play.started.round
        every_team = range(self._lesson.roster.teams)
        return views.RoundView(
            id=number,
            number=play.number_in_game,
            of=play.rounds_in_game,
            origin_ms=play.clock.origin_ms,
            stopped_at_ms=play.clock.stopped_at_ms,
            next_round_ms=play.next_round_ms,
            void_for=[team for team in every_team if self._lesson.scoreboard.void_of(number, team)],
        )

    def _teams(self) -> list[views.TeamView]:
        roster = self._lesson.roster
        totals = {team: self._lesson.scoreboard.teams[team] for team in range(roster.teams)}
        people = teams.sizes(roster.seated, roster.teams)
        # An empty team is no rival, unless the game is one that teams play with no seats.
        by_seats = self._lesson.round and self._lesson.round.entrants
        if by_seats and self._show.phase != "lobby":
            totals = {team: total for team, total in totals.items() if people[team] or total}
        place = places(totals)
        return [
            views.TeamView(
                team=team,
                people=people[team],
                score=views.Score(
                    points=total, place=place[team], gained=self._team_gains.get(team)
                ),
            )
            for team, total in totals.items()
        ]

    def _seat_notes(self) -> list[views.SeatNotes]:
        return [
            views.SeatNotes(
                seat=seat.id,
                camera=seat.id in self._show.connected.cameras and seat.id in self._show.connected,
                excused=seat.excused,
                late=seat.late,
                readmit_pass=self._room.door.passes.get(seat.id),
            )
            for seat in self._lesson.roster.seated
        ]

    def _former_seats(self) -> list[views.FormerSeat]:
        passes = self._room.door.passes
        return [
            views.FormerSeat(seat=seat.id, names=seat.names, readmit_pass=passes.get(seat.id))
            for seat in self._lesson.roster.seats.values()
            if seat.status != "seated" and not seat.erased
        ]

    def _class_in_use(self) -> views.ClassInUse | None:
        roster = self._lesson.roster
        if not (roster.class_list and roster.class_list.class_id):
            return None
        absent = [each.name for each in roster.unclaimed()]
        return views.ClassInUse(
            id=roster.class_list.class_id, name=roster.class_list.name, absent=absent
        )

    def _past_rounds(self) -> list[views.PlayedRound]:
        scoreboard = self._lesson.scoreboard
        return [
            views.PlayedRound(
                id=number,
                prompt=self._lesson.prompts[number - 1],
                void=scoreboard.void_of(number, None) is not None,
            )
            for number in scoreboard.results
        ]

    def _next_game(self) -> views.NextGame:
        choices = views.NextGame(
            chosen=self._show.settings,
            games=[*self._show.settings_by_game.values()],
            banks=[*self._room.library.banks],
        )
        try:
            forecast = self._show.forecast()
        except Refusal as refusal:
            obstacle = views.Obstacle(code=refusal.code, limit=refusal.limit)
            return choices.model_copy(update={"obstacle": obstacle})
        minutes = math.ceil(forecast.rounds * forecast.round_ms / 60_000)
        return choices.model_copy(
            update={"resolved": forecast.settings, "rounds": forecast.rounds, "minutes": minutes}
        )
