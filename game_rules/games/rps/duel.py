"""Plans Duel's throws."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from game_rules.game import Forecast, Game, Plan, Situation
from game_rules.games.rps import appeals
from game_rules.games.rps.actions import Seal, Seen
from game_rules.games.rps.bouts import MOST_THROWS, WINS_NEEDED, Pairings
from game_rules.games.rps.commitment import random_move
from game_rules.games.rps.duel_round import DuelRound, Walkover
from game_rules.games.rps.duel_scoring import rescored
from game_rules.games.rps.refusals import Reason
from game_rules.games.rps.schedule import Schedule
from game_rules.games.rps.settings import USUAL_LEAD_MS, DuelSettings, DuelSetup, one_bout_at_a_time
from game_rules.games.rps.thrower import Thrower
from game_rules.games.rps.tournament import Tournament
from game_rules.games.rps.umpire import ThrowUmpire
from game_rules.model import SeatId
from game_rules.refusal import Refusal
from game_rules.round import Entrant, Outcome, PastRound
from game_rules.throws.moves import MOVES


class Duel(Game[DuelSettings]):
    rules_version = 3
    plays_at_front = True
    amend = staticmethod(appeals.amend)

    def forecast(self, settings: DuelSettings, situation: Situation) -> Forecast[DuelSettings]:
        situation.check_anyone_here()
        if situation.front:
            settings = settings.model_copy(update={"teams": True})
        if len(_connected(settings, situation)) < 2:
            raise Refusal(Reason.TOO_FEW_SIDES, 2)
        rounds = self.rounds_left(settings, situation, settings.rounds)
        throw_ms = _schedule(settings, situation).end_ms + DuelRound.results_ms
        return Forecast(settings, rounds, throw_ms)

    def rounds_left(self, settings: DuelSettings, situation: Situation, forecast: int) -> int:
        tournament = _tournament(settings, situation)
        if tournament.finished:
            return 0
        if not tournament.knockout:
            chosen = forecast - situation.rounds_played
            if forecast < WINS_NEEDED:  # Too short to hold a bout, so it is only a practice.
                return chosen
            begun = (each for each in tournament.stages if each.begun)
            return max(chosen, sum(_throws_left(each, situation) for each in begun))
        stage = _stage(tournament, situation)
        later_stages = math.ceil(math.log2(len(stage.bouts)))
        return _throws_left(stage, situation) + MOST_THROWS * later_stages

    def plan(self, settings: DuelSettings, situation: Situation) -> Plan:
        tournament = _tournament(settings, situation)
        stage = _stage(tournament, situation)
        setup = DuelSetup(
            round=situation.round_number,
            schedule=_schedule(settings, situation, first=not stage.begun),
            front=situation.front,
            settings=settings,
            tournament=stage,
            away=_away(stage, tournament, situation),
            tie_order=situation.chance.sample(MOVES, len(MOVES)),
        )
        entrants = _at_front(setup, situation) if situation.front else situation.entrants
        if setup.walkover:
            return Plan("walkover", [each.playing("watcher") for each in entrants], setup)
        return Plan("duel", entrants, setup)

    @staticmethod
    def open(entrants: Sequence[Entrant], setup: Mapping[str, Any]) -> DuelRound:
        planned = DuelSetup.model_validate(setup)
        return (Walkover if planned.walkover else DuelRound)(entrants, planned)

    @staticmethod
    def rescore(past: PastRound) -> list[Outcome]:
        return rescored(DuelSetup.model_validate(past.setup), past.outcomes)

    @staticmethod
    def verdict(rounds: Sequence[PastRound]) -> Tournament:
        return Tournament(DuelSettings.model_validate(rounds[0].setup["settings"]), rounds)

    def facts_needed(self, outcome: Outcome) -> Collection[str]:
        return (*appeals.FACTS_NEEDED, "side_move", "side_result", "stalled")

    def umpire(
        self, live: DuelRound, situation: Situation, new_secret: Callable[[], str]
    ) -> ThrowUmpire:
        return ThrowUmpire(live, StandIn(live), self.library.recogniser, new_secret)


class StandIn:
    """The machine as a duellist. It plays at random, so that the odd one out is no worse off."""

    predicts = False

    def __init__(self, live: DuelRound) -> None:
        self._live = live

    def seal(
        self, throwers: Sequence[Thrower], new_secret: Callable[[], str], now: int
    ) -> dict[SeatId, Seal]:
        seal = Seal(move=random_move(new_secret()), nonce=new_secret())
        return {each.entrant.seat: seal for each in throwers if self._live.faces_machine(each)}

    def explain(self, thrower: Thrower, seen: Seen, *, held_up: bool) -> Seen:
        """Whatever time its frames claim, a move that was held back could have been copied."""
        if seen.held_back and not (seen.late or self._live.faces_machine(thrower)):
            return Seen(trouble="connection", stalled=seen.stalled)
        return seen


def _schedule(settings: DuelSettings, situation: Situation, *, first: bool = False) -> Schedule:
    lead_ms, at_front = USUAL_LEAD_MS["classic"], bool(situation.front)
    return Schedule.after_lead_in(settings.move_ms, lead_ms, first=first, at_front=at_front)


def _at_front(setup: DuelSetup, situation: Situation) -> list[Entrant]:
    """A pupil for each side of the bouts in play, beside their opponent."""
    return situation.called_up([side for side in setup.bouts_in_play if side is not None])


def _tournament(settings: DuelSettings, situation: Situation) -> Tournament:
    so_far = situation.verdict
    return so_far if isinstance(so_far, Tournament) else Tournament(settings)


def _stage(tournament: Tournament, situation: Situation) -> Pairings:
    """The one to play next."""
    situation.check_anyone_here()
    if tournament.current:
        return tournament.current
    sides = sorted(_expected(tournament, situation))
    return tournament.drawn(situation.chance.sample(sides, len(sides)))


def _throws_left(stage: Pairings, situation: Situation) -> int:
    each = [max(1, MOST_THROWS - bout.throws) for bout in stage.unfinished]
    return sum(each) if one_bout_at_a_time(situation.front) else max(each, default=0)


def _connected(settings: DuelSettings, situation: Situation) -> set[int]:
    return {settings.side_of(entrant) for entrant in situation.entrants if entrant.connected}


def _expected(tournament: Tournament, situation: Situation) -> set[int]:
    """Those who were there for the last throw too, since they may only be reloading."""
    last = tournament.last_throw.outcomes
    return {
        tournament.settings.side_of(entrant)
        for entrant in situation.entrants
        if entrant.connected or (entrant.seat in last and _took_part(last[entrant.seat]))
    }


def _took_part(outcome: Outcome) -> bool:
    return bool(outcome.facts.get("move") or outcome.facts.get("no_move"))


def _away(stage: Pairings, tournament: Tournament, situation: Situation) -> list[int]:
    """Where most sides have dropped, it is the network that is away, and the game waits."""
    settings, expected = tournament.settings, _expected(tournament, situation)
    sides = {side for bout in stage.bouts for side in bout.players}
    dropped = {*map(settings.side_of, situation.entrants)} - _connected(settings, situation)
    if 2 * len(dropped & sides) > len(sides):
        raise Refusal(Reason.TOO_FEW_SIDES, 2)
    return [side for bout in stage.unfinished for side in bout.players if side not in expected]
