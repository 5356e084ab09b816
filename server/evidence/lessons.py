"""A lesson as its log has it. This reads stored outcomes alone, and runs no game's rules."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import NamedTuple, TypeVar

from game_rules.errors import UserError
from game_rules.game import Outcome, PastRound
from game_rules.model import SeatId, TeamId
from game_rules.room import events, results
from game_rules.room.lesson import Lesson
from game_rules.room.results import Results
from game_rules.room.roster import Seat
from game_rules.room.scoreboard import Scoreboard
from server.evidence.pseudonyms import Pseudonyms
from server.evidence.store import Logged, Store

Input = TypeVar("Input", events.Played, events.Recorded)

_ROLL = (
    events.RoomOpened,
    events.ClassChosen,
    events.Listed,
    events.Seated,
    events.Renamed,
    events.Unseated,
    events.Readmitted,
    events.TeamsChanged,
    events.GameStarted,
)
_SCORES = (*results.EVENTS, events.BoardBlanked)


@dataclass(slots=True)
class LoggedRound:
    started: events.RoundStarted
    ended: events.RoundEnded
    time: str
    span: range
    """The numbers of its events in the chain."""
    results: Results
    blanked: set[int]

    @property
    def past(self) -> PastRound:
        return self.results.rounds[self.number]

    @property
    def number_in_game(self) -> int:
        return self.past.number_in_game

    @property
    def number(self) -> int:
        return self.started.round

    @property
    def outcomes(self) -> list[Outcome]:
        """With any later corrections."""
        return self.past.outcomes

    @property
    def is_race(self) -> bool:
        """Whether each team had a board of its own."""
        return bool(self.started.setup.get("settings", {}).get("mode") == "race")

    @property
    def one_camera(self) -> bool:
        """Whether teams played it with no seats."""
        return not self.started.entrants

    def void(self, team: TeamId | None) -> events.RoundVoided | None:
        return self.results.void_of(self.number, team)


class Adjustment(NamedTuple):
    number: int
    """Among the lesson's corrections."""
    event: events.ScoreAdjusted
    time: str
    after_round: int | None
    after_round_in_game: int | None


@dataclass(slots=True)
class LoggedGame:
    number: int
    game: str
    results: Results
    entries: list[LoggedRound | Adjustment] = field(default_factory=list)

    @property
    def scoreboard(self) -> Scoreboard:
        return self.results.scoreboard(self.number)

    @property
    def rounds(self) -> list[LoggedRound]:
        return [entry for entry in self.entries if isinstance(entry, LoggedRound)]


class LoggedLesson:
    """Who was there is read at once, scores when first asked for, and inputs a round at a time."""

    def __init__(self, store: Store, code: str, *, pseudonyms: bool = False) -> None:
        self.store = store
        self.code = code
        self.pseudonyms = Pseudonyms(store, code) if pseudonyms else None
        self.game_names: list[str] = []
        roll, state = list(self._read(_ROLL)), Lesson()
        if not roll:
            raise UserError(f"There is no room {code} in the log; check the code.")
        for _, _, event in roll:
            state.apply(event)
            if isinstance(event, events.GameStarted):
                self.game_names.append(event.game)
        self.opened = datetime.fromisoformat(roll[0].time).astimezone()
        self.simulated = state.simulated
        self.roster = state.roster
        chosen = state.roster.class_list
        self.class_id = chosen.class_id if chosen else None
        self.class_name = chosen.name if chosen else None

    @cached_property
    def games(self) -> list[LoggedGame]:
        """A round in play is left out, so nothing made from this can give away its secrets."""
        games: list[LoggedGame] = []
        state, first_seq, in_game, blanked = Lesson(), 0, 0, set[int]()
        for seq, time, event in self._read(_SCORES):
            state.apply(event)
            match event:
                case events.GameStarted():
                    games.append(LoggedGame(len(games) + 1, event.game, state.results))
                case events.RoundStarted():
                    first_seq, in_game, blanked = seq, state.results.turns_taken + 1, set()
                case events.BoardBlanked():
                    blanked.add(event.board)
                case events.RoundEnded() if started := state.round:
                    span = range(first_seq, seq)
                    games[-1].entries.append(
                        LoggedRound(started, event, time, span, state.results, blanked)
                    )
                case events.ScoreAdjusted():
                    latest = (state.round.round, in_game) if state.round else (None, None)
                    number = max(state.results.corrections)
                    games[-1].entries.append(Adjustment(number, event, time, *latest))
        for game in games:
            counted = state.results.adjustments(game.number)
            game.entries = [
                each
                for each in game.entries
                if isinstance(each, LoggedRound) or each.number in counted
            ]
        return games

    @property
    def rounds(self) -> list[LoggedRound]:
        return [each for game in self.games for each in game.rounds]

    def round(self, number: int) -> LoggedRound:
        if found := next((each for each in self.rounds if each.number == number), None):
            return found
        raise UserError(f"Room {self.code} has no finished round {number}; check the number.")

    def inputs(self, played: LoggedRound, kind: type[Input]) -> list[Input]:
        read = self.store.some_events(self.code, (kind,), played.span)
        return [event for _, _, event in map(self._disguised, read) if isinstance(event, kind)]

    def name(self, seat: SeatId) -> str:
        return " & ".join(self.roster.seats[seat].names)

    def known_names(self, seat: Seat) -> list[str]:
        """As on the class list, where a nickname has been given."""
        listed = self._listed_names
        return [
            listed.get(id_, name)
            for id_, name in zip(self.pupil_ids(seat), seat.names, strict=True)
        ]

    @cached_property
    def _listed_names(self) -> dict[str | None, str]:
        return {each.pupil: each.name for each in self.roster.listed.values()}

    def holder(self, played: LoggedRound, seat: SeatId) -> str:
        """The one of a pair who had the device."""
        return self.roster.seats[seat].names[played.started.holders.get(seat, 0)]

    def pupil_ids(self, seat: Seat) -> list[str | None]:
        """Withheld under pseudonyms, since the class list would undo them."""
        return seat.pupils if seat.pupils and not self.pseudonyms else [None] * seat.people

    def _read(self, kinds: tuple[type[events.BaseEvent], ...]) -> Iterator[Logged]:
        return map(self._disguised, self.store.some_events(self.code, kinds))

    def _disguised(self, logged: Logged) -> Logged:
        if not self.pseudonyms:
            return logged
        return logged._replace(event=self.pseudonyms.disguise(logged.event))
