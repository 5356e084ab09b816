"""The one exit for what anyone sees. Each view is built up from what its role may know."""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from game_rules.games.all_games import GAMES
from game_rules.lesson import teams
from game_rules.lesson.lesson import Lesson
from game_rules.lesson.scoreboard import places
from game_rules.library import Library
from game_rules.model import Model, SeatId
from game_rules.protocol import views
from game_rules.room import teacher_view
from game_rules.room.game_flow import GameFlow
from game_rules.round import Feed, ViewContext, Viewer


class CameraNeed(NamedTuple):
    """How soon a pupil's camera will be wanted."""

    now: bool = False
    turns_had: int = 0
    """Of those who wait, whoever has had fewest is next."""


class ViewBuilder:
    """A room at one moment. What the viewers share is worked out once."""

    def __init__(self, lesson: Lesson, flow: GameFlow, library: Library) -> None:
        self._lesson = lesson
        self._flow = flow
        self._library = library
        results, latest = lesson.results, lesson.round
        self._scoreboard = results.scoreboard(results.game_number)
        showing = flow.phase == "results"
        self._result = results.rounds.get(latest.round) if latest and showing else None
        outcomes = self._result.outcomes if self._result else []
        self._scored = [each for each in outcomes if each.counts or each.points]

    def view(self, viewer: Viewer) -> views.View:
        context, scene = self._context, self._scene
        stage = self._flow.stage.view(viewer, context) if self._flow.stage else None
        on_podium = context.verdict if scene.phase == "podium" else None
        verdict = on_podium.view(viewer, self._names) if on_podium else None
        if viewer.role == "screen":
            seats = [*self._seats.values()]
            return views.ScreenView(scene=scene, stage=stage, verdict=verdict, seats=seats)
        camera = self._flow.camera_order(viewer)
        if camera and camera.stir and not self._library.is_crowded():
            camera = camera.even_when_still()
        if viewer.seat is not None:
            return views.PlayerView(
                scene=scene,
                stage=stage,
                verdict=verdict,
                camera=camera,
                me=self._seats[viewer.seat],
                holder=context.names[viewer.seat],
                excused=self._lesson.roster.seats[viewer.seat].excused,
                played_for=self._scoreboard.last_teams.get(viewer.seat),
                board=self._microbit_of(viewer.seat),
            )
        return views.TeacherView(
            scene=scene,
            stage=stage,
            verdict=verdict,
            camera=camera,
            seats=[
                self._seats[seat.id].model_copy(update={"names": seat.names})
                for seat in self._lesson.roster.seated
            ],
            notes=teacher_view.seat_notes(self._lesson.roster, self._flow.connected),
            former=teacher_view.former_seats(self._lesson),
            class_list=teacher_view.class_in_use(self._lesson),
            game=self._lesson.game.started.game if self._lesson.game else None,
            rounds=teacher_view.played_rounds(self._lesson),
            corrections=teacher_view.corrections(self._lesson),
            appeals=teacher_view.appeals(self._lesson),
            next_game=None
            if self._lesson.in_game
            else teacher_view.next_game(self._flow, self._library),
        )

    def feeds(self, viewer: Viewer) -> Sequence[Feed]:
        return self._flow.stage.feeds(viewer, self._context) if self._flow.stage else ()

    def camera_need(self, viewer: Viewer) -> CameraNeed:
        parts = GAMES[self._flow.settings.game].rules.parts_taken_in_turn
        return CameraNeed(
            now=self._flow.camera_order(viewer) is not None,
            turns_had=sum(self._lesson.parts_played[viewer.seat or 0, part] for part in parts),
        )

    def news(self, viewer: Viewer) -> Model | None:
        """Of the quiet action that was played last."""
        return self._flow.live.round.news(viewer, self._context) if self._flow.live else None

    @cached_property
    def _shown_names(self) -> dict[SeatId, list[str]]:
        """Of every seat that a page could name. One that was removed or erased has none."""
        roster = self._lesson.roster
        seats = [*roster.seated, *(roster.seats[seat] for seat in roster.played)]
        return {
            seat.id: [] if seat.status == "removed" or seat.erased else roster.shown_names(seat)
            for seat in seats
        }

    @cached_property
    def _names(self) -> dict[SeatId, str]:
        return {seat: " & ".join(names) for seat, names in self._shown_names.items()}

    @cached_property
    def _context(self) -> ViewContext:
        results, shown = self._lesson.results, self._shown_names
        turns = self._lesson.round.holders if self._lesson.round else {}
        return ViewContext(
            names={
                seat: names[turns.get(seat, 0)] if names else "" for seat, names in shown.items()
            },
            removed={seat for seat, names in shown.items() if not names},
            void_for=self._scene.round.void_for if self._scene.round else (),
            verdict=results.verdict(results.game_number),
            result=self._result,
        )

    @cached_property
    def _seats(self) -> dict[SeatId, views.SeatView]:
        seated, totals = self._lesson.roster.seated, self._scoreboard.seats
        place = places(totals, (seat.id for seat in seated))
        gains = self._result.seat_points if self._result else {}
        scoring = {each.seat for each in self._scored}
        return {
            seat.id: views.SeatView(
                seat=seat.id,
                names=self._shown_names[seat.id] or seat.names,
                team=seat.team,
                connected=seat.front_only or seat.id in self._flow.connected,
                score=views.Score(
                    points=totals[seat.id],
                    place=place[seat.id],
                    gained=gains[seat.id] if seat.id in scoring else None,
                ),
            )
            for seat in seated
        }

    @cached_property
    def _scene(self) -> views.Scene:
        return views.Scene(
            phase=self._flow.phase,
            pause=self._flow.pause,
            locked=self._lesson.locked,
            simulated=self._lesson.simulated,
            played=self._lesson.game is not None,
            round=self._round(),
            team_count=self._lesson.roster.teams,
            teams=self._teams(),
            front=self._front(),
        )

    @property
    def _played_by_teams(self) -> bool:
        """Whether the latest game is one that teams play with no seats."""
        return bool(self._lesson.round and not self._lesson.round.entrants)

    def _microbit_of(self, seat: SeatId) -> Literal["connected", "away"] | None:
        if not self._lesson.roster.seats[seat].microbit:
            return None
        return "connected" if seat in self._flow.connected.seats["microbit"] else "away"

    def _front(self) -> views.FrontView | None:
        game, live = self._lesson.game, self._flow.live
        if not (game and game.started.front) or game.podium_left:
            return None
        hands_up = live.lanes.hands_up if live and self._flow.pause == "calling_up" else {}
        return views.FrontView(
            camera=game.started.front.camera,
            by_name=game.started.front.by_name,
            lanes=[
                views.Lane(
                    seat=player.seat,
                    team=player.team,
                    name=self._names[player.seat or 0],
                    ready=player in hands_up,
                    fingers=hands_up.get(player),
                )
                for player in (live.lanes.players if live else ())
            ],
        )

    def _round(self) -> views.RoundView | None:
        if not (live := self._flow.live):
            return None
        number = live.started.round
        every_team = range(self._lesson.roster.teams)
        return views.RoundView(
            id=number,
            number=live.number_in_game,
            of=live.rounds_in_game,
            origin_ms=live.clock.origin_ms,
            stopped_at_ms=live.clock.stopped_at_ms,
            next_round_ms=live.next_round_ms,
            void_for=[team for team in every_team if self._lesson.results.void_of(number, team)],
        )

    def _teams(self) -> list[views.TeamView]:
        roster, totals, phase = self._lesson.roster, self._scoreboard.teams, self._flow.phase
        people = dict(enumerate(teams.sizes(roster.seated, roster.teams)))
        if phase == "lobby":
            shown = [*people]
        elif phase == "podium" and totals:
            shown = sorted(totals)
        else:  # An empty team is no rival.
            shown = sorted({*totals, *(t for t in people if people[t] or self._played_by_teams)})
        place = places(totals, shown)
        gains = self._result.team_points if self._result else {}
        scoring = {each.team for each in self._scored}
        return [
            views.TeamView(
                team=team,
                people=people.get(team, 0),
                score=views.Score(
                    points=totals[team],
                    place=place[team],
                    gained=gains.get(team) if team in scoring else None,
                ),
            )
            for team in shown
        ]
