"""A lesson's results: its rounds as they were played, and the corrections that are in force.

Every total, table and verdict is worked out here, for the wall, the phones, the desk and the
exports alike. A correction changes no stored round, so undoing it only means leaving it out.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

from game_rules.game import Rules
from game_rules.lesson import events
from game_rules.lesson.scoreboard import Scoreboard, team_points
from game_rules.model import SeatId, TeamId
from game_rules.round import Outcome, PastRound, Verdict

EVENTS = (
    events.Seated,
    events.GameStarted,
    events.RoundStarted,
    events.RoundEnded,
    events.Amended,
    events.RoundVoided,
    events.ScoreAdjusted,
    events.SeatStruckOut,
    events.AmendmentAccepted,
    events.CorrectionUndone,
)
"""All that results depend on."""

_INTERRUPTIONS = ("stalled", "restart", "paused")


class Correction(NamedTuple):
    number: int
    event: events.Correction
    game_number: int
    after_round: int
    """The latest round that had started when it was made, or 0."""

    @property
    def by_teacher(self) -> bool:
        """The server voids a round in which it lost time, and that cannot be undone."""
        return not isinstance(self.event, events.RoundVoided) or self.event.cause == "teacher"


class Results:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.rounds: dict[int, PastRound] = {}
        """With the corrections."""
        self.corrections: dict[int, Correction] = {}
        """Those in force, by their numbers."""
        self.amended: set[tuple[int, SeatId]] = set()
        """The rounds in which a seat has said that it was misread."""
        self.game_number = 0
        self.turns_taken = 0
        """In the latest game. An interrupted round is played again, so that nobody loses a turn."""
        self._as_played: dict[int, PastRound] = {}
        self._started: events.RoundStarted | None = None
        self._pairs: set[SeatId] = set()
        self._corrections_made = 0
        self._scoreboards: dict[int, Scoreboard] = {}
        self._verdicts: dict[int, Verdict | None] = {}

    def of_game(self, game_number: int) -> list[PastRound]:
        return [each for each in self.rounds.values() if each.game_number == game_number]

    def scoreboard(self, game_number: int) -> Scoreboard:
        if game_number not in self._scoreboards:
            scoreboard = self._scoreboards[game_number] = Scoreboard()
            for past in self.of_game(game_number):
                scoreboard.add_round(past)
            for adjustment in self.adjustments(game_number).values():
                scoreboard.add_adjustment(adjustment)
        return self._scoreboards[game_number]

    def verdict(self, game_number: int) -> Verdict | None:
        if game_number not in self._verdicts:
            rounds = self.of_game(game_number)
            game = self._rules.get(rounds[0].game) if rounds else None
            self._verdicts[game_number] = game.verdict(rounds) if game else None
        return self._verdicts[game_number]

    def adjustments(self, game_number: int) -> dict[int, events.ScoreAdjusted]:
        """Those that count, by their numbers. Striking a seat out takes its earlier ones too."""
        counted: dict[int, events.ScoreAdjusted] = {}
        for number, event, made_in, _ in self.corrections.values():
            if isinstance(event, events.ScoreAdjusted) and made_in == game_number:
                counted[number] = event
            elif isinstance(event, events.SeatStruckOut):
                counted = {n: each for n, each in counted.items() if each.seat != event.seat}
        return counted

    def void_of(self, round_number: int, team: TeamId | None) -> events.RoundVoided | None:
        """What voids the round for this team, or with no team for everyone."""
        voids = [
            event
            for _, event, _, _ in self.corrections.values()
            if isinstance(event, events.RoundVoided)
            and event.round == round_number
            and event.team in (None, team)
        ]
        return min(reversed(voids), key=lambda void: void.team is not None, default=None)

    def is_accepted(self, round_number: int, seat: SeatId) -> bool:
        accepted = events.AmendmentAccepted(round=round_number, seat=seat)
        return any(each.event == accepted for each in self.corrections.values())

    def apply(self, event: events.Event) -> None:
        match event:
            case events.Seated(people=2):
                self._pairs.add(event.seat)
            case events.GameStarted():
                self.game_number, self.turns_taken = self.game_number + 1, 0
            case events.RoundStarted():
                self._started = event
            case events.RoundEnded() if self._started:
                self._add_round(self._started, event)
            case events.Amended():
                self.amended.add((event.round, event.seat or 0))
                self.edit_outcomes(event.round, lambda each: _amended(each, event))
            case events.CorrectionUndone():
                self._work_out(self._rounds_touched_by(self.corrections.pop(event.correction)))
            case _ if isinstance(event, events.Correction):
                number = self._corrections_made = self._corrections_made + 1
                latest = self._started.round if self._started else 0
                self.corrections[number] = Correction(number, event, self.game_number, latest)
                self._work_out(self._rounds_touched_by(self.corrections[number]))

    def edit_outcomes(self, round_number: int, edit: Callable[[Outcome], Outcome]) -> None:
        """For their facts alone."""
        played = self._as_played[round_number]
        self._as_played[round_number] = replace(played, outcomes=[*map(edit, played.outcomes)])
        self._work_out([round_number])

    def _add_round(self, started: events.RoundStarted, ended: events.RoundEnded) -> None:
        self._as_played[ended.round] = PastRound(
            number=ended.round,
            game=started.game,
            prompt=started.prompt,
            game_number=self.game_number,
            number_in_game=self.turns_taken + 1,
            setup=started.setup,
            holders=started.holders,
            outcomes=ended.outcomes,
            team_points=ended.team_points,
        )
        self.turns_taken += took_a_turn(ended)
        self._work_out([ended.round])

    def _rounds_touched_by(self, correction: Correction) -> list[int]:
        match correction.event:
            case events.ScoreAdjusted():
                return []
            case events.SeatStruckOut():
                return [*self._as_played]
            case event:
                return [event.round] if event.round in self._as_played else []

    def _work_out(self, round_numbers: Iterable[int]) -> None:
        self._scoreboards.clear()
        self._verdicts.clear()
        for number in round_numbers:
            self.rounds[number] = self._with_voids(self._rescored(self._as_played[number]))

    def _rescored(self, played: PastRound) -> PastRound:
        struck, accepted = set[SeatId | None](), set[SeatId | None]()
        for _, event, _, after_round in self.corrections.values():
            if isinstance(event, events.SeatStruckOut) and played.number <= after_round:
                struck.add(event.seat)
            elif isinstance(event, events.AmendmentAccepted) and event.round == played.number:
                accepted.add(event.seat)
        if not any(each.seat in struck or each.seat in accepted for each in played.outcomes):
            return played

        outcomes = [
            _cancelled(each, "struck_out")
            if each.seat in struck
            else each.with_facts({"accepted": True} if each.seat in accepted else {})
            for each in played.outcomes
        ]
        if game := self._rules.get(played.game):
            outcomes = game.rescore(replace(played, outcomes=outcomes))
        return replace(played, outcomes=outcomes, team_points=team_points(outcomes, self._pairs))

    def _with_voids(self, past: PastRound) -> PastRound:
        teams = {outcome.team for outcome in past.outcomes}
        void_for = {team for team in teams if self.void_of(past.number, team)}
        void = self.void_of(past.number, None) is not None
        if not (void or void_for):
            return past
        return replace(
            past,
            outcomes=[
                _cancelled(each, "void")
                if each.team in void_for and each.outcome != "struck_out"
                else each
                for each in past.outcomes
            ],
            team_points={
                team: 0 if team in void_for else n for team, n in past.team_points.items()
            },
            void=void,
        )


def took_a_turn(ended: events.RoundEnded) -> bool:
    return ended.reason not in _INTERRUPTIONS


def _amended(outcome: Outcome, amendment: events.Amended) -> Outcome:
    return outcome.with_facts(amendment.facts) if outcome.seat == amendment.seat else outcome


def _cancelled(outcome: Outcome, name: str) -> Outcome:
    return outcome.model_copy(update={"outcome": name, "points": 0, "counts": False})
