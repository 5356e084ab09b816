"""The part of a room that outlives the server: its events, folded into state."""

from collections import Counter
from dataclasses import dataclass
from random import Random

from game_rules.game import PastRound
from game_rules.model import SeatId
from game_rules.room import events
from game_rules.room.roster import Roster
from game_rules.room.scoreboard import Scoreboard

INTERRUPTIONS = ("stalled", "restart", "paused")


@dataclass(slots=True)
class Match:
    """One game, from its first round to its podium."""

    number: int
    started: events.GameStarted
    rounds_played: int = 0
    over: bool = False
    podium_left: bool = False


class Lesson:
    def __init__(self) -> None:
        self.simulated = False
        self.locked = False
        self.closed = False
        self.roster = Roster()
        self.scoreboard = Scoreboard()
        self.match: Match | None = None
        self.round: events.RoundStarted | None = None
        """The latest round of the latest game, whether or not it has ended."""
        self.inputs: list[events.Played] = []
        """Those of the round that is open."""
        self.prompts: list[str] = []
        """One for each round so far."""
        self.past: dict[int, PastRound] = {}
        self.parts_played: Counter[tuple[SeatId, str]] = Counter()
        self._seed = ""
        self._events = 0

    @property
    def in_game(self) -> bool:
        return self.match is not None and not self.match.over

    @property
    def open_round(self) -> events.RoundStarted | None:
        running = self.round and self.round.round not in self.scoreboard.results
        return self.round if running else None

    def chance(self) -> Random:
        """A generator for the next decision. Its state is the log's length, so needs no saving."""
        return Random(f"{self._seed}:{self._events}")

    def apply(self, event: events.Event) -> None:
        self._events += 1
        match event:
            # These two are most of a log, and concern neither roster nor scores.
            case events.Recorded():
                return
            case events.Played():
                self.inputs.append(event)
                return
            case events.RoomOpened():
                self._seed, self.simulated = event.seed, event.simulated
            case events.RoomClosed():
                self.closed = True
            case events.RoomLocked():
                self.locked = event.locked
            case events.GameStarted():
                self.match = Match(self.match.number + 1 if self.match else 1, event)
                self.scoreboard, self.round = Scoreboard(), None
            case events.GameEnded() if self.match:
                self.match.over = True
            case events.PodiumLeft() if self.match:
                self.match.podium_left = True
            case events.RoundStarted():
                self.round = event
                self.prompts.append(event.prompt)
        self.roster.apply(event)
        self.scoreboard.apply(event)
        self._note_result(event)

    def _note_result(self, event: events.Event) -> None:
        match event:
            case events.RoundEnded() if self.match and self.round:
                self.inputs = []
                started, void = self.round, self.scoreboard.void_of(event.round, None) is not None
                self.past[event.round] = PastRound(
                    event.round,
                    started.game,
                    self.match.number,
                    started.setup,
                    started.holders,
                    event.outcomes,
                    void,
                )
                # An interrupted round is played again, so that no team or artist loses a turn.
                if event.reason not in INTERRUPTIONS:
                    self.match.rounds_played += 1
                    self.parts_played.update((each.seat, each.part) for each in started.entrants)
            case events.RoundVoided(team=None) if event.round in self.past:
                self.past[event.round].void = True
            case events.Amended():
                past = self.past[event.round]
                past.outcomes = [
                    each.model_copy(update={"facts": each.facts | event.facts})
                    if each.seat == event.seat
                    else each
                    for each in past.outcomes
                ]
