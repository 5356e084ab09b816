"""How a Duel stands. It is worked out afresh from the corrected rounds, and never stored.

A bout is won only on the throws that stand. If a correction leaves one undecided, play goes back to
it before anything else. Later bouts stand as long as the same sides would have met in them.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from game_rules.games.rps.appeals import LastThrow
from game_rules.games.rps.bouts import (
    Bout,
    Exchange,
    Pair,
    Pairings,
    in_pairs,
    league_circle,
    league_pairs,
)
from game_rules.games.rps.settings import DuelSettings, DuelSetup
from game_rules.games.rps.views import DuelVerdictView, Fate, Side, Standing
from game_rules.games.rps.what_beats_what import Result, move_in, result_of
from game_rules.model import SeatId, TeamId
from game_rules.round import Outcome, PastRound, Viewer

_LEADERS = 5


class Tournament:
    def __init__(self, settings: DuelSettings, rounds: Sequence[PastRound] = ()) -> None:
        self.settings = settings
        self.knockout = settings.format == "bracket"
        self.last_throw = LastThrow(rounds)
        self._played: dict[int, list[Pair]] = {}
        """Each stage's pairs, as they were last played."""
        self._exchanges: defaultdict[tuple[int, Pair], list[Exchange]] = defaultdict(list)
        self._bouts: dict[tuple[int, Pair], Bout] = {}
        self._teams: dict[int, TeamId] = {}
        """Of each side that has not been struck out."""
        for past in rounds:
            self._add(past)

    def stage(self, number: int, pairs: Sequence[Pair]) -> Pairings:
        return Pairings(stage=number, bouts=[self.bout(number, pair) for pair in pairs])

    def bout(self, stage: int, pair: Pair) -> Bout:
        if (key := (stage, pair)) not in self._bouts:
            self._bouts[key] = Bout.of(pair, self._exchanges[key], self.settings.format)
        return self._bouts[key]

    def drawn(self, sides: Sequence[int]) -> Pairings:
        """A new stage. A league takes in latecomers, and leaves out whoever is not among these."""
        number = len(self.stages) + 1
        if self.knockout:
            return self.stage(number, in_pairs(sides))
        known = [side for pairs in self._played.values() for side in league_circle(pairs)]
        in_order = [side for side in dict.fromkeys([*known, *sides]) if side in sides]
        return self.stage(number, league_pairs(in_order, number))

    @cached_property
    def stages(self) -> list[Pairings]:
        """A knockout's reach as far as its results do, which may be one stage ahead of play."""
        if not (self.knockout and self._played):
            return self._as_played
        stages = self._as_played[:1]
        while not stages[-1].unfinished and len(winners := stages[-1].unbeaten) > 1:
            # Reversed, so that no side is the odd one out twice running.
            stages.append(self.stage(len(stages) + 1, in_pairs(winners[::-1])))
        return stages

    @property
    def current(self) -> Pairings | None:
        """The earliest stage with a bout to finish."""
        return None if self.finished else next((s for s in self.stages if s.unfinished), None)

    @property
    def finished(self) -> bool:
        """A league never is: it lasts as long as the teacher chose."""
        return self.knockout and bool(self.stages) and len(self._still_in) <= 1

    @property
    def champion(self) -> int | None:
        """Of a knockout that is finished."""
        return next(iter(self._still_in), None) if self.finished else None

    def fate(self, side: int | None, bout: Bout | None) -> Fate | None:
        """In a knockout, for a side whose bout in the stage on show is this one."""
        if not self.knockout or side is None or side not in self._records:
            return None
        if side not in self._still_in:
            return "out"
        if side == self.champion:
            return "champion"
        return "through" if bout and bout.over else None

    def side_view(self, side: int | None, names: Mapping[SeatId, str]) -> Side:
        if side is None or self.settings.teams:
            return Side(team=side)
        return Side(name=names.get(side, ""), team=self._teams.get(side))

    def table(self, names: Mapping[SeatId, str], rows: int | None = _LEADERS) -> list[Standing]:
        return [self._standing(side, names) for side in [*self._places][:rows]]

    def view(self, viewer: Viewer, names: Mapping[SeatId, str]) -> DuelVerdictView:
        own = self.settings.side_of(viewer)
        fate: Fate | None = None
        if own in self._winners:
            fate = "champion"
        elif self.knockout and own in self._places and (self._winners or own not in self._still_in):
            fate = "out"
        return DuelVerdictView(
            knockout=self.knockout,
            champions=[self.side_view(side, names) for side in self._winners],
            table=self.table(names, _LEADERS if viewer.role == "player" else None),
            mine=self._standing(own, names) if own is not None and own in self._places else None,
            fate=fate,
            appeal=self.last_throw.appeal(viewer),
        )

    def _add(self, past: PastRound) -> None:
        setup = DuelSetup.model_validate(past.setup)
        stage, pairs = setup.tournament.stage, setup.tournament.pairs
        if self._played.get(stage) != pairs:
            self._played = {n: each for n, each in self._played.items() if n < stage}
            self._played[stage] = pairs
        for outcome in past.outcomes:
            side = self.settings.side_of(outcome)
            if side is not None and outcome.outcome != "struck_out":
                self._teams[side] = outcome.team
        if not past.void:
            found = _walkovers(setup) if setup.walkover else _throws(setup, past.outcomes)
            for pair, exchange in found:
                self._exchanges[stage, pair].append(exchange)

    @cached_property
    def _as_played(self) -> list[Pairings]:
        return [self.stage(number, pairs) for number, pairs in self._played.items()]

    @cached_property
    def _still_in(self) -> list[int]:
        return self.stages[-1].unbeaten if self.stages else []

    @cached_property
    def _winners(self) -> list[int]:
        """If the game ends here."""
        if not self._played:
            return []
        if not self.knockout:
            firsts = (side for side, place in self._places.items() if place == 1)
            return [side for side in firsts if self._records[side]["win"]]
        if self.champion is not None:
            return [self.champion]
        # Nothing can be thrown again, so a correction to others' bouts takes no title away.
        finalists, records = self._as_played[-1].unbeaten, _records(self._as_played)
        won_all = [side for side in finalists if records[side]["win"] == len(self._as_played)]
        return won_all if len(finalists) == 1 else []

    @cached_property
    def _records(self) -> dict[int, Counter[Result | None]]:
        crowned_as_played = self.knockout and not self.finished and self._winners
        return _records(self._as_played if crowned_as_played else self.stages)

    @cached_property
    def _places(self) -> dict[int, int]:
        """Best first: by bouts won, and then by bouts drawn."""
        merit = {
            side: (side == self.champion, record["win"], record["draw"])
            for side, record in self._records.items()
            if side in self._teams
        }
        falling = sorted(merit.values(), reverse=True)
        places = {side: 1 + falling.index(merit[side]) for side in sorted(merit)}
        return dict(sorted(places.items(), key=lambda item: item[1]))

    def _standing(self, side: int, names: Mapping[SeatId, str]) -> Standing:
        record = self._records[side]
        return Standing(
            side=self.side_view(side, names),
            place=self._places[side],
            won=record["win"],
            drawn=record["draw"],
            lost=record["loss"],
        )


def _records(stages: Sequence[Pairings]) -> dict[int, Counter[Result | None]]:
    records: dict[int, Counter[Result | None]] = {}
    for bout in (bout for stage in stages for bout in stage.bouts):
        for side in bout.players:
            records.setdefault(side, Counter())[bout.result_for(side)] += 1
    return records


def _walkovers(setup: DuelSetup) -> Iterator[tuple[Pair, Exchange]]:
    for bout in setup.tournament.unfinished:
        first, second = (side in setup.away for side in bout.sides)
        one_away: Exchange = "first_away" if first else "second_away"
        yield bout.sides, "both_away" if first and second else one_away


def _throws(setup: DuelSetup, outcomes: Sequence[Outcome]) -> Iterator[tuple[Pair, Exchange]]:
    """A throw that is void for either side's team does not count in their bout."""
    by_side = {setup.settings.side_of(o): o for o in outcomes if "side_result" in o.facts}
    for bout in setup.running:
        present = [side for side in bout.players if side in by_side]
        if not present or any(by_side[side].outcome == "void" for side in present):
            continue
        facts = by_side[present[0]].facts
        moves = [move_in(facts, "side_move"), move_in(facts, "against")]
        if facts["side_result"] == "replayed":
            yield bout.sides, "stalled" if facts.get("stalled") else "replayed"
        elif not any(moves):
            yield bout.sides, "nobody_threw"
        else:
            yield bout.sides, result_of(*(moves if present[0] == bout.sides[0] else moves[::-1]))
