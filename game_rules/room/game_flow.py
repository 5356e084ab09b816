"""Runs a game from round to round.

    lobby -> round -> results -> round ... -> podium -> lobby

A pause stops the clock in `round` or `results`. An interruption voids the round and pauses.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, Literal

from pydantic import TypeAdapter, ValidationError

from game_rules import limits
from game_rules.game import Forecast, Front, Situation
from game_rules.games.all_games import GAMES
from game_rules.lesson import events
from game_rules.model import SeatId
from game_rules.protocol.camera_order import CameraOrder
from game_rules.protocol.commands import Phase
from game_rules.protocol.game_types import GameSettings
from game_rules.protocol.views import Pause
from game_rules.refusal import Refusal
from game_rules.room.connected_seats import ConnectedSeats, Device
from game_rules.room.journal import Journal
from game_rules.room.live_round import LiveRound, ending, open_round
from game_rules.room.lobby_activities import LobbyActivities
from game_rules.room.replay import played_again
from game_rules.room.round_clock import RoundClock
from game_rules.round import Arrive, Entrant, Outcome, Presence, Stage, Stop, Viewer

_SETTINGS: TypeAdapter[GameSettings] = TypeAdapter(GameSettings)


class GameFlow:
    def __init__(self, journal: Journal, new_secret: Callable[[], str]) -> None:
        self._journal = journal
        self._lesson = journal.lesson
        self._new_secret = new_secret
        self.settings = next(iter(GAMES.values())).default_settings
        """As the teacher chose them, for the next game."""
        self.settings_by_game = {name: game.default_settings for name, game in GAMES.items()}
        for stored in self._lesson.settings.values():
            with suppress(ValidationError):  # They were chosen under other rules.
                self._choose(_SETTINGS.validate_python(stored))
        self.connected = ConnectedSeats()
        self.live: LiveRound | None = None
        self.pause: Pause | None = None
        self._playing_with = self.settings
        latest = self._lesson.game
        self._lobby: Stage | None = LobbyActivities() if not latest or latest.podium_left else None
        if self._lesson.in_game:
            self._recover()

    @property
    def phase(self) -> Phase:
        if self._lesson.in_game:
            return "round" if self._lesson.open_round else "results"
        return "lobby" if self._lobby else "podium"

    @property
    def stage(self) -> Stage | None:
        return self.live.round if self.live else self._lobby

    @property
    def running(self) -> LiveRound | None:
        return self.live if self.live and self.live.running else None

    @property
    def deadline(self) -> int | None:
        return self.live.deadline if self.live else None

    def camera_order(self, viewer: Viewer) -> CameraOrder | None:
        live, calling_up = self.running, self.pause == "calling_up"
        if not self.stage or (self.pause and not calling_up):
            return None
        if not (front := self._lesson.front):
            return self.stage.camera_order(viewer)
        if live and front.camera and viewer.role == "teacher":
            return live.lanes.camera_order(live.round, calling_up=calling_up)
        return None

    def player_at(self, viewer: Viewer, lane: int) -> Viewer | None:
        """Whose hands those are that come from this lane of the viewer's camera."""
        return self.live.lanes.player_in(lane) if self.live and self._lesson.front else viewer

    def stage_time(self, now: int) -> int:
        return self.live.clock.read(now) if self.live else now

    def advance(self, now: int) -> bool:
        """Applies whatever is due, and says whether anyone's view may have changed."""
        moved = False
        while self.live and (due := self.live.deadline) is not None and due <= now:
            if self.live.running:
                moved |= self.live.advance(now)
            else:
                moved = True
                self._next_round(now)
        return moved

    def configure(self, settings: GameSettings) -> None:
        if settings != self.settings:
            self._choose(settings)
            self._journal.record(events.GameChosen(settings=settings.model_dump(mode="json")))

    def forecast(self, front: Front | None = None) -> Forecast[Any]:
        game = self._journal.games[self.settings.game]
        if front and not game.plays_at_front:
            raise Refusal("needs_devices")
        forecast = game.forecast(self.settings, self._situation(front, in_game=False))
        if self._lesson.rounds_started + forecast.rounds > limits.ROUNDS_IN_LESSON:
            raise Refusal("too_many_rounds", limits.ROUNDS_IN_LESSON)
        return forecast

    def start(self, now: int, front: Front | None = None) -> None:
        forecast = self.forecast(front)
        self._playing_with, self._lobby = forecast.settings, None
        settings = forecast.settings.model_dump(mode="json")
        self._journal.record(
            events.GameStarted(
                game=self.settings.game, settings=settings, rounds=forecast.rounds, front=front
            )
        )
        self._next_round(now)

    def hold(self, reason: Pause, now: int) -> None:
        if self._lesson.in_game:
            self.pause = reason
            if self.live:
                self.live.clock.stop(now)

    def resume(self, now: int) -> None:
        if not self._lesson.in_game:
            raise Refusal("not_now")
        live = self.running
        if self.pause and live and not live.round.can_resume_at(live.clock.read(now)):
            self._cut_short(live, "paused", now)
            self._next_round(now)
        elif self.live and (live or self.pause in (None, "teacher")):
            self.pause = None
            self.live.clock.run(now)
        else:
            self._plan_round(now)

    def skip(self, now: int) -> None:
        if self.pause == "calling_up":
            self.resume(now)  # Or the wall would go on calling pupils up to a round that is over.
        if self.running:
            self.running.skip(now)
        elif self._lesson.in_game:
            self._plan_round(now)
        else:
            raise Refusal("not_now")

    def call_another(self, seat: SeatId, now: int) -> None:
        if not self._calling_up(seat):
            raise Refusal("not_now")
        self.excuse(seat, now, excused=True)

    def end_game(self, now: int) -> None:
        if self.running:
            self.running.feed(None, Stop(reason="game_ended"), now)
        if self._lesson.in_game:
            self.live, self.pause = None, None
            self._journal.record(events.GameEnded())

    def to_lobby(self) -> None:
        if self._lesson.in_game:
            raise Refusal("not_now")
        if not self._lobby:
            self._lobby = LobbyActivities()
            self._journal.record(events.PodiumLeft())

    def interrupt(self, last_awake: int) -> None:
        """The server lost time after `last_awake`. Nobody may be scored on the gap."""
        self.advance(last_awake)
        if self.pause:
            return
        self.hold("stalled", last_awake)
        if (live := self.running) and live.round.timed:
            self._cut_short(live, "stalled", last_awake)

    def give_back_time(self, last_awake: int, now: int) -> None:
        """Takes a short loss as a pause, so that answers which waited in their sockets count."""
        self.advance(last_awake)
        if self.running and not self.pause:
            self.hold("stalled", last_awake)
            self.resume(now)

    def close(self, event: events.RoomClosed, now: int) -> None:
        self.end_game(now)
        self._journal.record(event)

    def connect(self, seat: SeatId, now: int, device: Device = "page") -> None:
        was_here = seat in self.connected
        self.connected.add(seat, device)
        if not was_here:
            self._tell_round(seat, Presence(state="connected"), now)
            self.include(seat, now)

    def drop(self, seat: SeatId, now: int, device: Device = "page") -> None:
        """A dropped connection is not a leave: the seat keeps its team and score."""
        was_here = seat in self.connected
        self.connected.seats[device].discard(seat)
        if was_here and seat not in self.connected:
            self._tell_round(seat, Presence(state="dropped"), now)

    def unseat(self, event: events.Unseated, now: int) -> None:
        self._journal.record(event)
        self.drop(event.seat, now, "page")
        self.drop(event.seat, now, "microbit")
        self.connected.links.forget(event.seat)
        # Walking out still counts as a zero in the team's mean. Being removed does not.
        self._take_out(event.seat, "left" if event.reason == "left" else "excused", now)

    def excuse(self, seat: SeatId, now: int, *, excused: bool) -> None:
        if self._lesson.roster.seat(seat).excused == excused:
            return
        self._journal.record(events.Excused(seat=seat, excused=excused))
        if excused:
            self._take_out(seat, "excused", now)
        else:
            self.include(seat, now)

    def include(self, seat: SeatId, now: int) -> None:
        """One who was out of the round carries on with it. A latecomer starts an untimed one."""
        live = self.running
        if not live or live.is_in(seat):
            return
        for entrant in (each for each in self._entrants() if each.seat == seat):
            if live.has(seat):
                live.feed(seat, Presence(state="included"), now)
            elif entrant.connected and not live.round.timed:
                live.feed(seat, Arrive(entrant=entrant), now)

    def _calling_up(self, seat: SeatId) -> LiveRound | None:
        """The round that is waiting for this pupil to come to the front."""
        live = self.running
        return live if live and self.pause == "calling_up" and live.has(seat) else None

    def _take_out(self, seat: SeatId, state: Literal["left", "excused"], now: int) -> None:
        if waiting := self._calling_up(seat):
            self._cut_short(waiting, "absent", now)
            self._next_round(now)
        else:
            self._tell_round(seat, Presence(state=state), now)

    def _tell_round(self, seat: SeatId, presence: Presence, now: int) -> None:
        by_device = presence.state in ("connected", "dropped")
        if (live := self.running) and live.has(seat) and not (by_device and self._lesson.front):
            live.feed(seat, presence, now)

    def _choose(self, settings: GameSettings) -> None:
        self.settings = self.settings_by_game[settings.game] = settings

    def _cut_short(
        self, live: LiveRound, cause: Literal["stalled", "paused", "absent"], now: int
    ) -> None:
        self._journal.record(events.RoundVoided(round=live.started.round, cause=cause))
        live.feed(None, Stop(reason="paused" if cause == "absent" else cause), now)

    def _next_round(self, now: int) -> None:
        try:
            self._plan_round(now)
        except Refusal:
            self.hold("cannot_continue", now)  # Rather than burn rounds while the Wi-Fi is down.

    def _plan_round(self, now: int) -> None:
        lesson, latest = self._lesson, self._lesson.game
        if not latest:
            return
        game, situation = (
            self._journal.games[latest.started.game],
            self._situation(lesson.front, in_game=True),
        )
        rounds_left = game.rounds_left(self._playing_with, situation, latest.started.rounds)
        if rounds_left <= 0 or situation.round_number > limits.ROUNDS_IN_LESSON:
            self.end_game(now)
            return
        plan = game.plan(self._playing_with, situation)
        started = events.RoundStarted(
            round=situation.round_number,
            game=latest.started.game,
            rules_version=game.rules_version,
            recogniser=self._journal.library.recogniser.version,
            prompt=plan.prompt,
            entrants=plan.entrants,
            excused={s.id: s.team for s in lesson.roster.seated if s.excused and plan.entrants},
            holders={e.seat: situation.holder(e) for e in plan.entrants if e.people > 1},
            setup=plan.setup.model_dump(mode="json"),
        )
        self._journal.record(started)
        opened, links = open_round(started), self.connected.links
        self.live = LiveRound(self._journal, started, opened, RoundClock(now), rounds_left, links)
        self.pause = None
        self.live.umpire = game.umpire(self.live.round, situation, self._new_secret)
        self.live.advance(now)  # A round may be over as it opens.
        if self.running and lesson.front and lesson.front.camera:
            self.hold("calling_up", now)

    def _situation(self, front: Front | None, *, in_game: bool) -> Situation:
        """For the game in play, or for one that has yet to start."""
        lesson, results = self._lesson, self._lesson.results
        return Situation(
            self._at_front(front) if front else self._entrants(),
            lesson.roster.teams,
            results.turns_taken if in_game else 0,
            lesson.parts_played,
            lesson.chance(),
            [*results.rounds.values()],
            results.game_number if in_game else 0,
            results.verdict(results.game_number) if in_game else None,
            front,
            self._journal.languages,
        )

    def _at_front(self, front: Front) -> list[Entrant]:
        here = {"connected": True, "camera": front.camera, "board": False, "screenless": False}
        seats = self._lesson.roster.seats
        playing = (e for e in self._entrants() if front.by_name or seats[e.seat].front_only)
        return [entrant.model_copy(update=here) for entrant in playing]

    def _entrants(self) -> list[Entrant]:
        pages, microbits = self.connected.seats["page"], self.connected.seats["microbit"]
        return [
            Entrant(
                seat=seat.id,
                team=seat.team,
                people=seat.people,
                connected=seat.id in self.connected,
                camera=seat.id in self.connected.cameras and seat.id in pages,
                board=seat.id in microbits,
                screenless=bool(seat.microbit) and seat.id not in pages,
            )
            for seat in self._lesson.roster.seated
            if not seat.excused
        ]

    def _recover(self) -> None:
        """Picks up a game that a restart cut short, paused. A timed round is void."""
        if (started := self._lesson.open_round) and not self._take_up(started):
            outcomes = [Outcome(seat=e.seat, team=e.team, outcome="void") for e in started.entrants]
            self._journal.record(events.RoundVoided(round=started.round, cause="restart"))
            self._journal.record(ending(started, 0, "restart", outcomes))
        self.pause = "restart"
        try:
            stored = self._lesson.game and self._lesson.game.started.settings
            self._playing_with = _SETTINGS.validate_python(stored)
        except ValidationError:
            self.end_game(0)  # Begun under other rules: the scores stand, but it cannot go on.

    def _take_up(self, started: events.RoundStarted) -> bool:
        inputs = list(self._lesson.inputs)
        again = played_again(started, inputs)
        if not again or again.timed:
            return False
        at_ms = inputs[-1].at_ms if inputs else 0
        planned = self._lesson.game.started.rounds if self._lesson.game else 0
        rounds_left = max(1, planned - self._lesson.results.turns_taken)
        clock, links = RoundClock(0, at_ms), self.connected.links
        self.live = LiveRound(self._journal, started, again, clock, rounds_left, links)
        if self._lesson.results.void_of(started.round, None):
            self.live.stop_soon(None, 0)
        for seat in self.live.seats:
            self._tell_round(seat, Presence(state="dropped"), 0)
            if self.live.is_in(seat) and self._lesson.roster.seats[seat].status == "removed":
                self._tell_round(seat, Presence(state="excused"), 0)  # They have been forgotten.
        return True
