"""What a game must provide: it plans rounds, opens them, and sums them up."""

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, ClassVar

from game_rules.languages_in_use import LanguagesInUse
from game_rules.library import Library
from game_rules.model import (
    BaseAction,
    BaseSettings,
    Facts,
    Model,
    SeatId,
    TeamId,
)
from game_rules.refusal import Refusal
from game_rules.round import (
    Entrant,
    Outcome,
    PastRound,
    Round,
    Umpire,
    Verdict,
)


class Front(Model):
    """A game is played at the front of the class, with no device but the teacher's."""

    camera: bool
    """With none, the class answers together and the teacher taps for the teams."""
    by_name: bool = False
    """Whether the class list's pupils are called up. If not, one seat stands for each team."""


@dataclass(frozen=True, slots=True)
class Situation:
    """What a game may know when it plans."""

    entrants: Sequence[Entrant]
    teams: int
    rounds_played: int
    """In this game, not counting any that were interrupted."""
    parts_played: Counter[tuple[SeatId, str]]
    chance: Random
    rounds: Sequence[PastRound]
    """Of the whole lesson, oldest first."""
    game_number: int
    verdict: Verdict | None = None
    """Of this game so far."""
    front: Front | None = None
    """If so, a plan's entrants are those who stand in the lanes, from the wall's left."""
    languages: LanguagesInUse = field(default_factory=LanguagesInUse)

    @property
    def round_number(self) -> int:
        return len(self.rounds) + 1

    @property
    def past(self) -> list[PastRound]:
        """The rounds that are not void."""
        return [each for each in self.rounds if not each.void]

    @property
    def this_game(self) -> list[PastRound]:
        return [each for each in self.past if each.game_number == self.game_number]

    def holder(self, entrant: Entrant) -> int:
        """Which of a pair has the device. They take each part in turn."""
        return self.parts_played[entrant.seat, entrant.part] % entrant.people

    def called_up(self, teams: Sequence[TeamId]) -> list[Entrant]:
        """From each of these teams, whoever has been at the front least."""
        times_up: Counter[SeatId] = Counter()
        for (seat, _), times in self.parts_played.items():
            times_up[seat] += times
        members = ([each for each in self.entrants if each.team == team] for team in teams)
        return [min(team, key=lambda each: times_up[each.seat]) for team in members if team]

    def teams_next(self, lanes: int) -> list[TeamId]:
        """Where the lanes cannot hold every team, the teams take turns."""
        teams = sorted({each.team for each in self.entrants})
        first = self.rounds_played * lanes
        return sorted({teams[(first + lane) % len(teams)] for lane in range(lanes)})

    def even_rounds(self, rounds: int, lanes: int) -> int:
        """At least `rounds`, and such that `teams_next` gives every team as many."""
        teams = len({each.team for each in self.entrants})
        cycle = teams // math.gcd(teams, lanes) if teams > lanes else 1
        return math.ceil(rounds / cycle) * cycle

    def check_anyone_here(self) -> None:
        if not any(entrant.connected for entrant in self.entrants):
            raise Refusal("nobody_here")


@dataclass(frozen=True, slots=True)
class Forecast[Settings: BaseSettings]:
    settings: Settings
    """With every automatic choice made."""
    rounds: int
    round_ms: int


@dataclass(frozen=True, slots=True)
class Plan:
    prompt: str
    """What the round asks, as the log should name it."""
    entrants: Sequence[Entrant]
    setup: Model
    """Everything else that `Game.open` needs, chance included."""


class Game[Settings: BaseSettings](ABC):
    """Each room has its own of every game, so a game may learn as the lesson goes on."""

    rules_version: ClassVar[int]
    """Raised whenever the same inputs could give other outcomes."""
    plays_at_front: ClassVar[bool] = False
    """Whether it heeds `Situation.front`."""
    parts_taken_in_turn: ClassVar[tuple[str, ...]] = ()
    """Those that need a camera, and go to whoever has had them least."""

    def __init__(self, library: Library) -> None:
        self.library = library

    @abstractmethod
    def forecast(self, settings: Settings, situation: Situation) -> Forecast[Settings]:
        """Raises `Refusal` if this class cannot play with these settings."""

    @abstractmethod
    def plan(self, settings: Settings, situation: Situation) -> Plan:
        """Raises `Refusal` if too few are here for the next round."""

    @staticmethod
    @abstractmethod
    def open(entrants: Sequence[Entrant], setup: Mapping[str, Any]) -> Round: ...

    def rounds_left(self, settings: Settings, situation: Situation, forecast: int) -> int:
        """The best guess now, for a game whose length depends on its play. 0 ends it."""
        return forecast - situation.rounds_played

    def umpire(
        self, live: Any, situation: Situation, new_secret: Callable[[], str]
    ) -> Umpire | None:
        """For a round that `open` has just made."""
        return None

    @staticmethod
    def amend(past: PastRound, seat: SeatId | None, action: BaseAction) -> Facts:
        """Takes an action for a finished round of the latest game. It can change facts alone."""
        raise Refusal("too_late")

    @staticmethod
    def rescore(past: PastRound) -> list[Outcome]:
        """The outcomes once all that follows from the teacher's corrections has followed.

        It is asked only where an outcome is `struck_out`, or has the fact `accepted` because the
        teacher has taken the pupil's word for what they did.
        """
        return past.outcomes

    @staticmethod
    def verdict(rounds: Sequence[PastRound]) -> Verdict | None:
        """From one game's finished rounds, with the void ones among them."""
        return None

    def remember(self, round_number: int, seat: SeatId | None, recording: bytes) -> None:
        """Is shown each recording of this room's, in play and again after a restart."""
        return

    def facts_needed(self, outcome: Outcome) -> Collection[str]:
        """Those that `plan`, `rescore` and `verdict` read. The rest stay on disk alone."""
        return ()


type Rules = Mapping[str, type[Game[Any]]]
"""Every game's, by its name."""
