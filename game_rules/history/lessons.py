"""A lesson as its log has it. Results come from `Results`, as the wall's do."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple, get_args

from game_rules.errors import UserError
from game_rules.game import Rules
from game_rules.history import roll
from game_rules.history.event_log import WHOLE_LOG, EventLog, Logged
from game_rules.history.team_names import team_name
from game_rules.lesson import events, results
from game_rules.lesson.results import Results
from game_rules.lesson.roster import Seat, stand_in_name
from game_rules.lesson.scoreboard import Scoreboard, places
from game_rules.model import RoundNote, SeatId, TeamId
from game_rules.round import Outcome, PastRound, Verdict
from game_rules.text.catalogue import ENGLISH, Phrase

type SeatNamer = Callable[[SeatId], str]
type Disguise = Callable[[events.Event], events.Event]

CANCELLED = ("void", "struck_out")
"""The outcomes that a correction puts in the place of what happened."""

_CORRECTIONS = (*get_args(events.Correction), events.CorrectionUndone)


@dataclass(slots=True)
class LoggedRound:
    started: events.RoundStarted
    ended: events.RoundEnded
    time: str
    span: range
    """The numbers of its events in the chain."""
    results: Results

    @property
    def past(self) -> PastRound:
        return self.results.rounds[self.number]

    @property
    def seq(self) -> int:
        return self.span.start

    @property
    def number_in_game(self) -> int:
        return self.past.number_in_game

    @property
    def number(self) -> int:
        return self.started.round

    @property
    def outcomes(self) -> list[Outcome]:
        """With the corrections that are in force."""
        return self.past.outcomes

    @property
    def one_camera(self) -> bool:
        """Whether teams played it with no seats."""
        return not self.started.entrants

    def void(self, team: TeamId | None) -> events.RoundVoided | None:
        """For its cause and its note. The outcomes already show it."""
        return self.results.void_of(self.number, team)

    @property
    def cancelled(self) -> set[SeatId]:
        """The seats whose part is void or struck out."""
        return {each.seat for each in self.outcomes if each.seat and each.outcome in CANCELLED}

    def appeal(self, seat: SeatId | None) -> Literal["waiting", "accepted"] | None:
        """Where the seat has said that it was misread, and its part still stands."""
        if not seat or (self.number, seat) not in self.results.amended or seat in self.cancelled:
            return None
        return "accepted" if self.results.is_accepted(self.number, seat) else "waiting"


class Adjustment(NamedTuple):
    number: int
    """Among the room's corrections."""
    event: events.ScoreAdjusted
    time: str
    seq: int
    """Where the latest round began in the chain, since the points are for that class."""
    after_round: int | None
    after_round_in_game: int | None


class Placing(NamedTuple):
    place: int
    points: int
    team: TeamId
    seat: SeatId | None


@dataclass(slots=True)
class LoggedGame:
    number: int
    game: str
    results: Results
    entries: list[LoggedRound | Adjustment] = field(default_factory=list)
    whole: bool = True
    """False for one class's share of a game during which the class changed."""

    @property
    def rounds(self) -> list[LoggedRound]:
        return [entry for entry in self.entries if isinstance(entry, LoggedRound)]

    @property
    def rounds_played(self) -> int:
        return sum(not each.past.void for each in self.rounds)

    @property
    def verdict(self) -> Verdict | None:
        return self.results.verdict(self.number) if self.whole else None

    @property
    def scoreboard(self) -> Scoreboard:
        if self.whole:
            return self.results.scoreboard(self.number)
        share = Scoreboard()
        for entry in self.entries:
            if isinstance(entry, LoggedRound):
                share.add_round(entry.past)
            else:
                share.add_adjustment(entry.event)
        return share

    @property
    def team_standings(self) -> list[Placing]:
        totals = self.scoreboard.teams
        return sorted(Placing(at, totals[team], team, None) for team, at in places(totals).items())

    @property
    def seat_standings(self) -> list[Placing]:
        """Everyone who was there for any of it, with the team that they were last in."""
        totals, teams = self.scoreboard.seats, self.scoreboard.last_teams
        return sorted(
            Placing(at, totals[seat], teams[seat], seat) for seat, at in places(totals).items()
        )


class LoggedPupil(NamedTuple):
    key: str
    """The same for every seat and name of one listed pupil. A guest is known only by name."""
    name: str
    """As on the class list, even where a nickname has been given."""


class LoggedRoom:
    """Who was there is read at once, scores when first asked for, and inputs a round at a time."""

    def __init__(self, log: EventLog, code: str, rules: Rules, pseudonyms: Disguise | None) -> None:
        self.log = log
        self._rules = rules
        self.code = code
        self.pseudonyms = pseudonyms
        self.game_starts: dict[int, str] = {}
        self.corrections = Results(rules)
        """With no rounds in it, which are slow to read."""
        kinds = (events.RoomOpened, events.GameStarted, *roll.EVENTS, *_CORRECTIONS)
        if not (logged := list(log.some_events(code, kinds))):
            raise UserError(Phrase("history.no_room", code=code))
        for seq, _, event in logged:
            self.corrections.apply(event)
            if isinstance(event, events.GameStarted):
                self.game_starts[seq] = event.game
        _, self.opened, first = logged[0]
        self.simulated = isinstance(first, events.RoomOpened) and first.simulated
        self.rolls = roll.RollReader(self._has_rounds, self._disguised).read(logged)

    @cached_property
    def games(self) -> list[LoggedGame]:
        """A round in play is left out, so nothing made from this can give away its secrets."""
        games, scores = list[LoggedGame](), Results(self._rules)
        started, first_seq, in_game = None, 0, 0
        for seq, time, event in self.read(results.EVENTS):
            scores.apply(event)
            match event:
                case events.GameStarted():
                    games.append(LoggedGame(scores.game_number, event.game, scores))
                    started = None
                case events.RoundStarted():
                    started, first_seq, in_game = event, seq, scores.turns_taken + 1
                case events.RoundEnded() if started:
                    played = LoggedRound(started, event, time, range(first_seq, seq), scores)
                    games[-1].entries.append(played)
                case events.ScoreAdjusted():
                    latest = (started.round, in_game) if started else (None, None)
                    number = max(scores.corrections)
                    games[-1].entries.append(Adjustment(number, event, time, first_seq, *latest))
        for game in games:
            counted = scores.adjustments(game.number)
            game.entries = [
                each
                for each in game.entries
                if isinstance(each, LoggedRound) or each.number in counted
            ]
        return games

    def read(
        self, kinds: tuple[type[events.Event], ...], span: range = WHOLE_LOG
    ) -> Iterator[Logged]:
        for seq, time, event in self.log.some_events(self.code, kinds, span):
            yield Logged(seq, time, self._disguised(event))

    def _has_rounds(self, span: range) -> bool:
        return bool([*self.log.some_events(self.code, (events.RoundStarted,), span)])

    def _disguised(self, event: events.Event) -> events.Event:
        return self.pseudonyms(event) if self.pseudonyms else event


class LoggedLesson:
    """One class's time in a room, which is nearly always all of it."""

    def __init__(self, room: LoggedRoom, own: roll.Roll, language: str = ENGLISH) -> None:
        """A seat that stands for a team is named in `language`."""
        self._room, self._language = room, language
        self.code, self.pseudonyms = room.code, room.pseudonyms is not None
        self.opened, self.simulated = room.opened, room.simulated
        self.roster, self.span, self.joined = own.roster, own.span, own.joined
        self.class_id = own.class_id
        self.class_name = own.roster.class_list.name if own.roster.class_list else None

    @cached_property
    def games(self) -> list[LoggedGame]:
        shares = []
        for game in self._room.games:
            if own := [each for each in game.entries if each.seq in self.span]:
                shares.append(replace(game, entries=own, whole=len(own) == len(game.entries)))
        return shares

    @property
    def game_names(self) -> list[str]:
        started = (game for seq, game in self._room.game_starts.items() if seq in self.span)
        return list(dict.fromkeys(started))

    @property
    def rounds(self) -> list[LoggedRound]:
        return [each for game in self.games for each in game.rounds]

    def rounds_of(self, game: str) -> list[LoggedRound]:
        return [each for each in self.rounds if each.started.game == game]

    @property
    def rounds_played(self) -> int:
        if self.span != WHOLE_LOG:
            return sum(game.rounds_played for game in self.games)
        ended = range(1, self._room.log.count(self.code, events.RoundEnded) + 1)
        return sum(not self._room.corrections.void_of(number, None) for number in ended)

    @property
    def struck_out(self) -> set[SeatId]:
        in_force = (each.event for each in self._room.corrections.corrections.values())
        return {each.seat for each in in_force if isinstance(each, events.SeatStruckOut)}

    def inputs[Input: (events.Played, events.Recorded)](
        self, played: LoggedRound, kind: type[Input]
    ) -> list[Input]:
        read = self._room.read((kind,), played.span)
        return [event for _, _, event in read if isinstance(event, kind)]

    def notes[Note: RoundNote](self, played: LoggedRound, kind: type[Note]) -> list[Note]:
        """Including any that were made after the round had ended."""
        read = self._room.read((kind,))
        return [e for _, _, e in read if isinstance(e, kind) and e.round == played.number]

    def name(self, seat: SeatId) -> str:
        return " & ".join(self._names(seat))

    def holder(self, played: LoggedRound, seat: SeatId) -> str:
        """The one of a pair who had the device."""
        return self._names(seat)[played.started.holders.get(seat, 0)]

    def people(self, seat_id: SeatId) -> list[LoggedPupil]:
        seat, listed = self.roster.seats[seat_id], self.roster.listed
        named = zip(seat.names, self._names(seat_id), seat.pupils, strict=True)
        return [
            LoggedPupil(pupil or f"guest {name}", listed[pupil].name if pupil in listed else shown)
            for name, shown, pupil in named
        ]

    def pupil_ids(self, seat: Seat) -> list[str | None]:
        """Withheld under pseudonyms, since the class list would undo them."""
        return [None] * seat.people if self.pseudonyms else seat.pupils

    def _names(self, seat_id: SeatId) -> list[str]:
        seat = self.roster.seats[seat_id]
        if seat.stands_for_team and seat.names == [stand_in_name(seat.team)]:
            return [Phrase("team", team=team_name(seat.team)).worded(self._language)]
        return seat.names


def find_round(lessons: Sequence[LoggedLesson], number: int) -> tuple[LoggedLesson, LoggedRound]:
    """Among the lessons of one room."""
    for lesson in lessons:
        for played in lesson.rounds:
            if played.number == number:
                return lesson, played
    raise UserError(Phrase("history.no_round", code=lessons[0].code, number=number))
