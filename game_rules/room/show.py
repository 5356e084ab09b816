"""Runs a game from round to round.

    lobby -> round -> results -> round ... -> podium -> lobby

A pause stops the clock in `round` or `results`. An interruption voids the round and pauses.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, Literal, TypeAlias

from pydantic import TypeAdapter, ValidationError

from game_rules import limits
from game_rules.game import Arrive, Entrant, Forecast, Outcome, Presence, Situation, Stage, Stop
from game_rules.games import DEFAULT_SETTINGS, GameSettings
from game_rules.model import SeatId
from game_rules.refusal import Refusal
from game_rules.room import events
from game_rules.room.commands import Phase
from game_rules.room.connections import Connections, Device
from game_rules.room.journal import Journal
from game_rules.room.play import Play, RoundClock, ending, open_round
from game_rules.room.replay import played_again
from game_rules.warm_up import WarmUp

Pause: TypeAlias = Literal["teacher", "cannot_save", "cannot_continue"] | events.Interruption

_SETTINGS: TypeAdapter[GameSettings] = TypeAdapter(GameSettings)


class Show:
    def __init__(self, journal: Journal, recogniser: str, new_secret: Callable[[], str]) -> None:
        self._journal = journal
        self._lesson = journal.lesson
        self._recogniser = recogniser
        self._new_secret = new_secret
        self.settings = DEFAULT_SETTINGS[0]
        """As the teacher chose them, for the next game."""
        self.settings_by_game = {settings.game: settings for settings in DEFAULT_SETTINGS}
        for stored in self._lesson.settings.values():
            with suppress(ValidationError):  # They were chosen under other rules.
                self._choose(_SETTINGS.validate_python(stored))
        self.connected = Connections()
        self.play: Play | None = None
        self.pause: Pause | None = None
        self._playing_with = self.settings
        match = self._lesson.match
        self._warm_up: Stage | None = WarmUp() if not match or match.podium_left else None
        if self._lesson.in_game:
            self._recover()

    @property
    def phase(self) -> Phase:
        if self._lesson.in_game:
            return "round" if self._lesson.open_round else "results"
        return "lobby" if self._warm_up else "podium"

    @property
    def stage(self) -> Stage | None:
        return self.play.round if self.play else self._warm_up

    @property
    def running(self) -> Play | None:
        return self.play if self.play and self.play.running else None

    @property
    def deadline(self) -> int | None:
        return self.play.deadline if self.play else None

    def stage_time(self, now: int) -> int:
        return self.play.clock.read(now) if self.play else now

    def advance(self, now: int) -> bool:
        """Applies whatever is due, and says whether anyone's view may have changed."""
        moved = False
        while self.play and (due := self.play.deadline) is not None and due <= now:
            if self.play.running:
                moved |= self.play.advance(now)
            else:
                moved = True
                self._next_round(now)
        return moved

    def configure(self, settings: GameSettings) -> None:
        if settings != self.settings:
            self._choose(settings)
            self._journal.record(events.GameChosen(settings=settings.model_dump(mode="json")))

    def forecast(self) -> Forecast[Any]:
        game = self._journal.games[self.settings.game]
        forecast = game.forecast(self.settings, self._situation(in_game=False))
        if len(self._lesson.prompts) + forecast.rounds > limits.ROUNDS_IN_LESSON:
            raise Refusal("too_many_rounds", limits.ROUNDS_IN_LESSON)
        return forecast

    def start(self, now: int) -> None:
        if self._lesson.in_game:
            raise Refusal("not_now")
        forecast = self.forecast()
        self._playing_with, self._warm_up = forecast.settings, None
        settings = forecast.settings.model_dump(mode="json")
        self._journal.record(
            events.GameStarted(game=self.settings.game, settings=settings, rounds=forecast.rounds)
        )
        self._next_round(now)

    def hold(self, reason: Pause, now: int) -> None:
        if self._lesson.in_game:
            self.pause = reason
            if self.play:
                self.play.clock.stop(now)

    def resume(self, now: int) -> None:
        if not self._lesson.in_game:
            raise Refusal("not_now")
        play = self.running
        if self.pause and play and not play.round.can_resume_at(play.clock.read(now)):
            self._cut_short(play, "paused", now)
            self._next_round(now)
        elif self.play and (play or self.pause in (None, "teacher")):
            self.pause = None
            self.play.clock.run(now)
        else:
            self._plan_round(now)

    def skip(self, now: int) -> None:
        if self.running:
            self.running.feed(None, Stop(reason="skipped"), now)
        elif self._lesson.in_game:
            self._plan_round(now)
        else:
            raise Refusal("not_now")

    def end_game(self, now: int) -> None:
        if self.running:
            self.running.feed(None, Stop(reason="game_ended"), now)
        if self._lesson.in_game:
            self.play, self.pause = None, None
            self._journal.record(events.GameEnded())

    def to_lobby(self) -> None:
        if self._lesson.in_game:
            raise Refusal("not_now")
        if not self._warm_up:
            self._warm_up = WarmUp()
            self._journal.record(events.PodiumLeft())

    def interrupt(self, last_awake: int) -> None:
        """The server lost time after `last_awake`. Nobody may be scored on the gap."""
        self.advance(last_awake)
        if self.pause:
            return
        self.hold("stalled", last_awake)
        if (play := self.running) and play.round.timed:
            self._cut_short(play, "stalled", last_awake)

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
        self.drop(event.seat, now, "board")
        # Walking out still counts as a zero in the team's mean. Being removed does not.
        presence = Presence(state="left" if event.reason == "left" else "excused")
        self._tell_round(event.seat, presence, now)

    def excuse(self, seat: SeatId, now: int, *, excused: bool) -> None:
        if self._lesson.roster.seat(seat).excused == excused:
            return
        self._journal.record(events.Excused(seat=seat, excused=excused))
        if excused:
            self._tell_round(seat, Presence(state="excused"), now)
        else:
            self.include(seat, now)

    def include(self, seat: SeatId, now: int) -> None:
        """One who was out of the round carries on with it. A latecomer starts an untimed one."""
        play = self.running
        if not play or play.is_in(seat):
            return
        for entrant in (each for each in self._entrants() if each.seat == seat):
            if play.has(seat):
                play.feed(seat, Presence(state="included"), now)
            elif entrant.connected and not play.round.timed:
                play.feed(seat, Arrive(entrant=entrant), now)

    def _tell_round(self, seat: SeatId, presence: Presence, now: int) -> None:
        if (play := self.running) and play.has(seat):
            play.feed(seat, presence, now)

    def _choose(self, settings: GameSettings) -> None:
        self.settings = self.settings_by_game[settings.game] = settings

    def _cut_short(self, play: Play, cause: Literal["stalled", "paused"], now: int) -> None:
        self._journal.record(events.RoundVoided(round=play.started.round, cause=cause))
        play.feed(None, Stop(reason=cause), now)

    def _next_round(self, now: int) -> None:
        try:
            self._plan_round(now)
        except Refusal:
            self.hold("cannot_continue", now)  # Rather than burn rounds while the Wi-Fi is down.

    def _plan_round(self, now: int) -> None:
        lesson, match = self._lesson, self._lesson.match
        if not match:
            return
        game, situation = self._journal.games[match.started.game], self._situation(in_game=True)
        rounds_left = game.rounds_left(self._playing_with, situation, match.started.rounds)
        if rounds_left <= 0 or situation.round_number > limits.ROUNDS_IN_LESSON:
            self.end_game(now)
            return
        plan = game.plan(self._playing_with, situation)
        started = events.RoundStarted(
            round=situation.round_number,
            game=match.started.game,
            rules_version=game.rules_version,
            recogniser=self._recogniser,
            prompt=plan.prompt,
            entrants=plan.entrants,
            excused={s.id: s.team for s in lesson.roster.seated if s.excused and plan.entrants},
            holders={e.seat: situation.holder(e) for e in plan.entrants if e.people > 1},
            setup=plan.setup.model_dump(mode="json"),
        )
        self._journal.record(started)
        self.play = Play(self._journal, started, open_round(started), RoundClock(now), rounds_left)
        self.pause = None
        self.play.umpire = game.umpire(self.play.round, situation, self._new_secret)
        self.play.advance(now)  # A round may be over as it opens.

    def _situation(self, *, in_game: bool) -> Situation:
        """For the game in play, or for one that has yet to start."""
        lesson, results = self._lesson, self._lesson.results
        return Situation(
            self._entrants(),
            lesson.roster.teams,
            results.turns_taken if in_game else 0,
            tuple(lesson.prompts),
            lesson.parts_played,
            lesson.chance(),
            [each for each in results.rounds.values() if not each.void],
            results.game_number if in_game else 0,
            results.verdict(results.game_number) if in_game else None,
        )

    def _entrants(self) -> list[Entrant]:
        pages, boards = self.connected.seats["page"], self.connected.seats["board"]
        return [
            Entrant(
                seat=seat.id,
                team=seat.team,
                people=seat.people,
                connected=seat.id in self.connected,
                camera=seat.id in self.connected.cameras and seat.id in pages,
                board=seat.id in boards,
                screenless=bool(seat.board) and seat.id not in pages,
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
            stored = self._lesson.match and self._lesson.match.started.settings
            self._playing_with = _SETTINGS.validate_python(stored)
        except ValidationError:
            self.end_game(0)  # Begun under other rules: the scores stand, but it cannot go on.

    def _take_up(self, started: events.RoundStarted) -> bool:
        inputs = list(self._lesson.inputs)
        live = played_again(started, inputs)
        if not live or live.timed:
            return False
        at_ms = inputs[-1].at_ms if inputs else 0
        self.play = Play(self._journal, started, live, RoundClock(0, at_ms), rounds_left=1)
        if self._lesson.results.void_of(started.round, None):
            self.play.stop_soon(None, 0)
        for seat in self.play.seats:
            self._tell_round(seat, Presence(state="dropped"), 0)
            if self.play.is_in(seat) and self._lesson.roster.seats[seat].status == "removed":
                self._tell_round(seat, Presence(state="excused"), 0)  # They have been forgotten.
        return True
