"""Plans Duel's throws."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, cast

from game_rules.game import Entrant, Forecast, Game, Outcome, PastRound, Plan, Situation
from game_rules.hands.recogniser import Recogniser
from game_rules.model import SeatId
from game_rules.refusal import Refusal
from game_rules.rps.actions import Seal, Seen
from game_rules.rps.commitment import random_move
from game_rules.rps.duel_round import DuelRound, side_of
from game_rules.rps.schedule import Schedule
from game_rules.rps.settings import USUAL_LEAD_MS, DuelSettings, DuelSetup
from game_rules.rps.thrower import Thrower
from game_rules.rps.tournament import MOST_THROWS, SideResult, Tournament
from game_rules.rps.umpire import ThrowUmpire
from game_rules.throws.moves import MOVES

_SEEN_FROM_THE_OTHER_SIDE: dict[SideResult, SideResult] = {"win": "loss", "loss": "win"}


class Duel(Game[DuelSettings]):
    rules_version = 2

    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser

    def forecast(self, settings: DuelSettings, situation: Situation) -> Forecast[DuelSettings]:
        situation.check_anyone_here()
        if len(_sides(settings, situation)) < 2:
            raise Refusal("too_few_sides", 2)
        rounds = self.rounds_left(settings, situation, settings.rounds)
        return Forecast(settings, rounds, _schedule(settings).end_ms + DuelRound.results_ms)

    def rounds_left(self, settings: DuelSettings, situation: Situation, forecast: int) -> int:
        if settings.format == "league":
            return forecast - situation.rounds_played
        tournament = _tournament(settings, situation)
        if tournament.finished:
            return 0
        stages = 1 + math.ceil(math.log2(len(tournament.bouts)))
        thrown = min(max(bout.throws for bout in tournament.bouts), MOST_THROWS - 1)
        return stages * MOST_THROWS - thrown

    def plan(self, settings: DuelSettings, situation: Situation) -> Plan:
        tournament = _tournament(settings, situation)
        new_stage = not any(bout.throws or bout.replaying for bout in tournament.bouts)
        setup = DuelSetup(
            round=situation.round_number,
            schedule=_schedule(settings, first=new_stage),
            settings=settings,
            tournament=tournament,
            tie_order=situation.chance.sample(MOVES, len(MOVES)),
        )
        return Plan("duel", situation.entrants, setup)

    @staticmethod
    def open(entrants: Sequence[Entrant], setup: Mapping[str, Any]) -> DuelRound:
        return DuelRound(entrants, DuelSetup.model_validate(setup))

    def facts_needed(self, outcome: Outcome) -> Collection[str]:
        return ("side_result",)

    def umpire(
        self, live: DuelRound, situation: Situation, new_secret: Callable[[], str]
    ) -> ThrowUmpire:
        return ThrowUmpire(live, StandIn(live), self._recogniser, new_secret)


class StandIn:
    """The machine as a duellist. It plays at random, so that the odd one out is no worse off."""

    def __init__(self, live: DuelRound) -> None:
        self._live = live

    def seal(
        self, throwers: Sequence[Thrower], new_secret: Callable[[], str], *, in_time: bool
    ) -> dict[SeatId, Seal]:
        seal = Seal(move=random_move(new_secret()), nonce=new_secret())
        return {each.entrant.seat: seal for each in throwers if self._live.faces_machine(each)}

    def explain(self, thrower: Thrower, seen: Seen, *, held_up: bool) -> Seen:
        return seen


def _schedule(settings: DuelSettings, *, first: bool = False) -> Schedule:
    return Schedule.after_lead_in(settings.move_ms, USUAL_LEAD_MS["classic"], first=first)


def _sides(settings: DuelSettings, situation: Situation) -> list[int]:
    return sorted(
        {side_of(entrant, settings) for entrant in situation.entrants if entrant.connected}
    )


def _tournament(settings: DuelSettings, situation: Situation) -> Tournament:
    """As the last whole throw left it."""
    situation.check_anyone_here()
    sides = _sides(settings, situation)
    thrown = [
        past
        for past in situation.this_game
        if any("side_result" in outcome.facts for outcome in past.outcomes)
    ]
    if not thrown:
        return Tournament.drawn(settings.format, situation.chance.sample(sides, len(sides)))
    return _after(thrown[-1]).continued(sides)


def _after(past: PastRound) -> Tournament:
    setup = DuelSetup.model_validate(past.setup)
    by_side = {
        each.team if setup.settings.teams else each.seat: cast(SideResult, result)
        for each in past.outcomes
        if (result := each.facts.get("side_result"))
    }
    results: dict[int, SideResult] = {}
    for first, second in (bout.sides for bout in setup.tournament.bouts):
        # A side that has left the room has no outcome, and nor has the machine.
        theirs = by_side.get(second, "draw") if second is not None else "win"
        results[first] = by_side.get(first) or _SEEN_FROM_THE_OTHER_SIDE.get(theirs, theirs)
    return setup.tournament.after(results)
