"""The part of a room that outlives the server: its events, folded into state."""

import hmac
from collections import Counter
from dataclasses import dataclass
from random import Random
from typing import Any

from game_rules.game import Front, Rules
from game_rules.lesson import events
from game_rules.lesson.results import Results, took_a_turn
from game_rules.lesson.roster import Roster
from game_rules.model import SeatId


@dataclass(slots=True)
class GameInLesson:
    """One game, from its first round to its podium."""

    started: events.GameStarted
    over: bool = False
    podium_left: bool = False


class Lesson:
    def __init__(self, rules: Rules) -> None:
        self.simulated = False
        self.locked = False
        self.closed = False
        self.roster = Roster()
        self.results = Results(rules)
        self.game: GameInLesson | None = None
        self.round: events.RoundStarted | None = None
        """The latest round of the latest game, whether or not it has ended."""
        self.inputs: list[events.Played] = []
        """Those of the round that is open."""
        self.rounds_started = 0
        self.settings: dict[str, dict[str, Any]] = {}
        """Each game's as the teacher left them, with the one chosen last at the end."""
        self.parts_played: Counter[tuple[SeatId, str]] = Counter()
        self._seed = ""
        self._events = 0

    @property
    def in_game(self) -> bool:
        return self.game is not None and not self.game.over

    @property
    def front(self) -> Front | None:
        """Of the game in play."""
        return self.game.started.front if self.game and self.in_game else None

    @property
    def open_round(self) -> events.RoundStarted | None:
        running = self.round and self.round.round not in self.results.rounds
        return self.round if running else None

    def chance(self) -> Random:
        """A generator for the next decision. Its state is the log's length, so needs no saving."""
        return Random(f"{self._seed}:{self._events}")

    def secret_for(self, text: str) -> str:
        """The same after a restart, and not to be worked out from the text alone."""
        return hmac.new(self._seed.encode(), text.encode(), "sha256").hexdigest()[:32]

    def apply(self, event: events.Event) -> None:
        self._events += 1
        match event:
            # These two are most of a log, and change no score.
            case events.Recorded():
                return
            case events.Played():
                self.inputs.append(event)
                if event.seat:  # A latecomer is not among the round's entrants.
                    self.roster.played.add(event.seat)
                return
            case events.RoomOpened():
                self._seed, self.simulated = event.seed, event.simulated
            case events.RoomClosed():
                self.closed = True
            case events.RoomLocked():
                self.locked = event.locked
            case events.GameChosen():
                self.settings.pop(event.settings["game"], None)
                self.settings[event.settings["game"]] = event.settings
            case _:
                self._apply_to_game(event)
        self.roster.apply(event)
        self.results.apply(event)

    def _apply_to_game(self, event: events.Event) -> None:
        match event:
            case events.GameStarted():
                self.game, self.round = GameInLesson(event), None
            case events.GameEnded() if self.game:
                self.game.over = True
            case events.PodiumLeft() if self.game:
                self.game.podium_left = True
            case events.RoundStarted():
                self.round = event
                self.rounds_started += 1
            case events.RoundEnded() if self.round:
                self.inputs = []
                if took_a_turn(event):
                    self.parts_played.update((e.seat, e.part) for e in self.round.entrants)
