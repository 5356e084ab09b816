"""A throw of Duel. A side with no bout running plays the machine, so that nobody sits out."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from game_rules.game import Entrant, Outcome, Viewer
from game_rules.hands.reading import Move
from game_rules.model import SeatId
from game_rules.rps.results import POINTS, result_of
from game_rules.rps.round import ThrowRound
from game_rules.rps.schedule import SHOW_WITHIN_MS
from game_rules.rps.settings import DuelSettings, DuelSetup
from game_rules.rps.streaming import in_a_duel
from game_rules.rps.thrower import Thrower
from game_rules.rps.tournament import Bout, SideResult, Tournament
from game_rules.rps.views import BoutView, DuelView, Side

_LEADERS = 5
_NOT_THEIR_FAULT = ("connection", "server")


def side_of(entrant: Entrant, settings: DuelSettings) -> int:
    return entrant.team if settings.teams else entrant.seat


class DuelRound(ThrowRound):
    results_ms = 4_000

    def __init__(self, entrants: Sequence[Entrant], setup: DuelSetup) -> None:
        super().__init__(entrants, setup)
        self.order = in_a_duel(setup.schedule)
        self._setup = setup
        self._members: dict[int | None, list[Thrower]] = {}
        for thrower in self.throwers.values():
            self._members.setdefault(self._side(thrower), []).append(thrower)
        running = [bout for bout in setup.tournament.bouts if not bout.over]
        self._bouts = {side: bout for bout in running for side in bout.sides if side is not None}

    def faces_machine(self, thrower: Thrower) -> bool:
        return self._rival(self._side(thrower)) is None

    def after_hold(self, now: int) -> None:
        """Nobody confirms, since by now they have seen their opponent's hand."""

    def against(self, thrower: Thrower) -> Move | None:
        return self._moves.get(self._rival(self._side(thrower)))

    def judge(self, thrower: Thrower) -> Outcome:
        side = self._side(thrower)
        name: str = self._result(side)
        if name != "replayed" and not self._move_in_time(thrower):
            name = "late" if thrower.move else "no_throw"
        facts = thrower.facts() | {
            "against": self.against(thrower),
            "side_move": self._moves[side],
            "side_result": self._result(side),
            "opponent_seat": None if self._setup.settings.teams else self._rival(side),
            "opponent_team": self._rival(side) if self._setup.settings.teams else None,
        }
        return thrower.outcome(name, POINTS.get(name, 0), facts, counts=name != "replayed")

    def duel_view(self, viewer: Viewer, names: Mapping[SeatId, str]) -> DuelView:
        tournament = self._tournament_after if self.ended == "thrown" else self._setup.tournament
        thrower = self.throwers.get(viewer.seat or 0)
        own = self._side(thrower) if thrower else None
        bouts = tournament.bouts
        if viewer.role == "player":
            bouts = [bout for bout in bouts if own in self._bouts and own in bout.sides]
        leaders = sorted(tournament.bouts_won.items(), key=lambda item: -item[1])[:_LEADERS]
        champion = next(iter(tournament.still_in), None)
        return DuelView(
            knockout=tournament.format == "bracket",
            stage=tournament.stage,
            bouts=[self._bout_view(bout, own, names) for bout in bouts],
            friendly=own is not None and own not in self._bouts,
            table=[self._side_view(side, names, wins) for side, wins in leaders if wins],
            champion=self._side_view(champion, names) if tournament.finished else None,
        )

    def _side(self, thrower: Thrower) -> int:
        return side_of(thrower.entrant, self._setup.settings)

    def _rival(self, side: int) -> int | None:
        bout = self._bouts.get(side)
        return bout.sides[bout.sides[0] == side] if bout else None

    def _move_in_time(self, thrower: Thrower) -> Move | None:
        if thrower.thrown:
            late = (thrower.thrown.made_ms or 0) > self.schedule.reveal_ms + SHOW_WITHIN_MS
        else:
            late = bool(thrower.seen and thrower.seen.late)
        return None if late or thrower.excused else thrower.move

    @cached_property
    def _moves(self) -> dict[int | None, Move | None]:
        """Each side's: the commonest among its members."""
        machine = next((each.seal.move for each in self.throwers.values() if each.seal), None)
        by_side: dict[int | None, Move | None] = {None: machine}
        for side, members in self._members.items():
            made = [self._move_in_time(member) for member in members]
            by_side[side] = max(self._setup.tie_order, key=made.count) if any(made) else None
        return by_side

    def _result(self, side: int) -> SideResult:
        bout = self._bouts.get(side)
        if bout and not bout.replaying and any(map(self._was_lost, bout.sides)):
            return "replayed"
        return result_of(self._moves.get(side), self._moves.get(self._rival(side)))

    def _was_lost(self, side: int | None) -> bool:
        troubles = [member.trouble for member in self._members.get(side, ())]
        return not self._moves.get(side) and any(each in _NOT_THEIR_FAULT for each in troubles)

    @cached_property
    def _tournament_after(self) -> Tournament:
        return self._setup.tournament.after({side: self._result(side) for side in self._bouts})

    def _bout_view(self, bout: Bout, first: int | None, names: Mapping[SeatId, str]) -> BoutView:
        thrown = self.ended == "thrown" and bout.sides[0] in self._bouts
        order = [1, 0] if first is not None and bout.sides[1] == first else [0, 1]
        sides = [
            self._side_view(side, names, wins, self._moves.get(side) if thrown else None)
            for side, wins in zip(bout.sides, bout.wins, strict=True)
        ]
        winner = None if bout.winner is None else order.index(bout.winner)
        return BoutView(sides=[sides[place] for place in order], winner=winner)

    def _side_view(
        self, side: int | None, names: Mapping[SeatId, str], wins: int = 0, move: Move | None = None
    ) -> Side:
        if side is None or self._setup.settings.teams:
            return Side(team=side, wins=wins, move=move)
        team = self.throwers[side].entrant.team if side in self.throwers else None
        return Side(name=names[side], team=team, wins=wins, move=move)
