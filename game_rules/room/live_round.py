"""A round in progress: it runs on a clock that can stop, and all that it is fed goes on record."""

from base64 import b64encode
from collections.abc import Iterator, Sequence

from game_rules.games.all_games import RULES
from game_rules.lesson import events
from game_rules.lesson.scoreboard import team_points
from game_rules.model import BaseAction, SeatId, TeamId
from game_rules.room.closing_wait import ClosingWait
from game_rules.room.journal import Journal
from game_rules.room.lanes import Lanes
from game_rules.room.round_clock import RoundClock
from game_rules.room.seat_links import SeatLinks
from game_rules.round import REPEAT, Arrive, Outcome, Presence, Round, Stop, Umpire

SECOND_THOUGHTS_MS = 4_000
"""A round that is voided in play runs on for this long, so that a slip can be undone."""


def open_round(started: events.RoundStarted) -> Round:
    """Play and replay both open a round from its event, so the log holds all that a round needs."""
    return RULES[started.game].open(started.entrants, started.setup)


def ending(
    started: events.RoundStarted,
    at_ms: int,
    reason: str,
    outcomes: list[Outcome],
    inputs: Sequence[events.Played] = (),
) -> events.RoundEnded:
    latecomers = [
        Arrive.model_validate(each.move).entrant
        for each in inputs
        if each.move and each.move["type"] == "arrive"
    ]
    excused = [
        Outcome(seat=seat, team=team, outcome="excused", counts=False)
        for seat, team in started.excused.items()
        if all(each.seat != seat for each in latecomers)
    ]
    pairs = {each.seat for each in (*started.entrants, *latecomers) if each.people == 2}
    return events.RoundEnded(
        round=started.round,
        at_ms=at_ms,
        reason=reason,
        outcomes=outcomes + excused,
        team_points=team_points(outcomes, pairs),
    )


class LiveRound:
    def __init__(
        self,
        journal: Journal,
        started: events.RoundStarted,
        live: Round,
        clock: RoundClock,
        rounds_left: int,
        links: SeatLinks,
    ) -> None:
        self._journal = journal
        self.started = started
        self.number_in_game = journal.lesson.results.turns_taken + 1
        self.rounds_in_game = self.number_in_game - 1 + rounds_left
        self.round = live
        self.lanes = Lanes(started.entrants if journal.lesson.front else ())
        self.umpire: Umpire | None = None
        self.clock = clock
        self.wait = ClosingWait(clock, links)
        links.ask(clock.origin_ms)  # A page that does not echo this has not seen the round begin.
        self._skip_ms: int | None = None
        """When the teacher skipped the round, if that has had to wait for a stalled page."""
        self._taking_part = {entrant.seat: True for entrant in started.entrants}
        """False for a seat that has left or been excused."""
        self._stalled: set[SeatId] = set()
        for played in journal.lesson.inputs:
            self._note_presence(played)
        self._ended_ms: int | None = None
        self._stops_ms: dict[TeamId | None, int] = {}

    @property
    def running(self) -> bool:
        return self._ended_ms is None

    @property
    def seats(self) -> list[SeatId]:
        return sorted(self._taking_part)

    def has(self, seat: SeatId) -> bool:
        return seat in self._taking_part

    def is_in(self, seat: SeatId) -> bool:
        return self._taking_part.get(seat, False)

    @property
    def next_round_ms(self) -> int | None:
        """When the results have been up for long enough, on the round's clock."""
        return None if self._ended_ms is None else self._ended_ms + self.round.results_ms

    @property
    def deadline(self) -> int | None:
        """On the server's clock."""
        if self.wait.is_on:
            return self.wait.deadline
        due_ms = self.next_round_ms
        if self.running:
            due = (self.round.deadline, self._call_due_ms, self._skip_ms, *self._stops_ms.values())
            due_ms = min((at_ms for at_ms in due if at_ms is not None), default=None)
        if due_ms is None or self.clock.stopped_at_ms is not None:
            return None
        return self.clock.origin_ms + due_ms

    def advance(self, now: int) -> bool:
        """Says whether anyone's view may have changed, as does `feed`."""
        shows = self.wait.follow(self._closing_ms, self._awaited(), now)
        at_ms = self.clock.read(now)
        shows |= self.round.advance(at_ms)
        if self._skip_ms is not None and self._skip_ms <= at_ms and not self.round.ended:
            shows |= self._play(None, Stop(reason="skipped"), at_ms)
        while self.umpire and (due_ms := self._call_due_ms) is not None and due_ms <= at_ms:
            if call := self.umpire.call(at_ms):
                shows |= self._play(None, call, at_ms) | self.round.advance(at_ms)
        for team in [team for team, due_ms in self._stops_ms.items() if due_ms <= at_ms]:
            del self._stops_ms[team]
            if not self.round.ended:
                shows |= self._play(None, Stop(reason="voided", team=team), at_ms)
        self._record_end(at_ms)
        return shows or not self.running

    def feed(self, seat: SeatId | None, action: BaseAction, now: int) -> bool:
        return self._play(seat, action, self.clock.read(now)) | self.advance(now)

    def skip(self, now: int) -> None:
        """A page that is known to be stalled is waited for, unless the teacher skips again."""
        is_held = self.clock.stopped_at_ms is not None
        stalled = self._stalled.intersection(self._awaited())
        if not (self._skip_ms or is_held) and self.wait.is_worth_it(stalled, now):
            self._skip_ms = self.clock.read(now) + 1
        else:
            self.feed(None, Stop(reason="skipped"), now)

    def is_stalled(self, seat: SeatId | None) -> bool:
        return seat in self._stalled

    def is_closed_to(self, seat: SeatId | None) -> bool:
        """The time is up, and the clock is waiting only for others."""
        return self.wait.is_on and seat is not None and not self.wait.is_for(seat)

    def note_link(self, seat: SeatId, stalled_since: int | None, now: int) -> bool:
        """Tells the round if the seat's link has stalled or caught up since it last heard."""
        if not self.has(seat) or (stalled_since is not None) == (seat in self._stalled):
            return False
        if stalled_since is None:
            return self.feed(seat, Presence(state="caught_up"), now)
        since_ms = min(stalled_since - self.clock.origin_ms, self.clock.read(now))
        return self.feed(seat, Presence(state="stalled", since_ms=since_ms), now)

    def stop_soon(self, team: TeamId | None, now: int) -> None:
        self._stops_ms[team] = self.clock.read(now) + SECOND_THOUGHTS_MS

    def carry_on(self, team: TeamId | None) -> None:
        self._stops_ms.pop(team, None)

    @property
    def _closing_ms(self) -> int | None:
        return None if self.round.ended else self._skip_ms or self.round.closing_ms

    def _awaited(self) -> Iterator[SeatId]:
        return (seat for seat in self._taking_part if self.round.awaits(seat))

    @property
    def _call_due_ms(self) -> int | None:
        return self.umpire.due_ms if self.umpire and not self.round.ended else None

    def _play(self, seat: SeatId | None, action: BaseAction, at_ms: int) -> bool:
        if (facts := self.round.play(seat, action, at_ms)) is REPEAT:
            return False
        played = events.Played(
            round=self.started.round,
            seat=seat,
            at_ms=at_ms,
            facts=facts,
            move=action.model_dump(mode="json"),
        )
        self._journal.record(played)
        self._note_presence(played)
        return not self.round.is_quiet(action, facts)

    def _note_presence(self, played: events.Played) -> None:
        match played.move:
            case {"type": "arrive"} | {"type": "presence", "state": "included"} if played.seat:
                self._taking_part[played.seat] = True
            case {"type": "presence", "state": "left" | "excused"} if played.seat:
                self._taking_part[played.seat] = False
            case {"type": "presence", "state": "stalled"} if played.seat:
                self._stalled.add(played.seat)
            case {"type": "presence", "state": "caught_up"} if played.seat:
                self._stalled.discard(played.seat)

    def _record_end(self, at_ms: int) -> None:
        if not (self.running and self.round.ended):
            return
        self._ended_ms, self.umpire = at_ms, None
        for seat, recording in self.round.recordings().items():
            base64 = b64encode(recording).decode()
            self._journal.record(
                events.Recorded(round=self.started.round, seat=seat, base64=base64)
            )
        outcomes, inputs = self.round.outcomes(), self._journal.lesson.inputs
        self._journal.record(ending(self.started, at_ms, self.round.ended, outcomes, inputs))
