"""A throw of Duel. A side with no bout running plays the machine, so that nobody sits out.

At the front of the class, only the sides of the bouts in play are in the round.
"""

from collections.abc import Sequence
from functools import cached_property

from game_rules.games.rps.appeals import LastThrow
from game_rules.games.rps.bouts import MOST_STALLS, Bout
from game_rules.games.rps.duel_scoring import side_move
from game_rules.games.rps.round import ThrowRound
from game_rules.games.rps.schedule import SHOW_WITHIN_MS
from game_rules.games.rps.settings import DuelSetup
from game_rules.games.rps.streaming import in_a_duel
from game_rules.games.rps.thrower import Thrower
from game_rules.games.rps.tournament import Tournament
from game_rules.games.rps.views import BoutView, DuelView, Side
from game_rules.games.rps.what_beats_what import POINTS, move_in, result_of
from game_rules.hands.reading import Move
from game_rules.model import Facts
from game_rules.round import Entrant, Outcome, ViewContext, Viewer
from game_rules.throws.moves import MOVES

_NOT_THEIR_FAULT = ("connection", "server")


class DuelRound(ThrowRound):
    results_ms = 4_000

    def __init__(self, entrants: Sequence[Entrant], setup: DuelSetup) -> None:
        super().__init__(entrants, setup)
        self.order = in_a_duel(setup.schedule)
        self._setup = setup
        self._side_of = setup.settings.side_of
        self._teams = {self._side_of(entrant): entrant.team for entrant in entrants}
        self._members: dict[int | None, list[Thrower]] = {}
        for thrower in self.throwers.values():
            self._members.setdefault(self._side_of(thrower.entrant), []).append(thrower)

    def faces_machine(self, thrower: Thrower) -> bool:
        return self._setup.rival_of(self._side_of(thrower.entrant)) is None

    def after_hold(self, now: int) -> None:
        """Nobody confirms, since by now they have seen their opponent's hand."""

    def judge(self, thrower: Thrower) -> Outcome:
        side = self._side_of(thrower.entrant)
        rival, teams = self._setup.rival_of(side), self._setup.settings.teams
        name = result = self._result(side)
        facts = thrower.facts() | self._stall_facts(thrower, side)
        has_share = self._move_in_time(thrower) or (facts.get("stalled") and self._moves[side])
        if result != "replayed" and not has_share:
            name = "late" if thrower.move else "no_throw"
        facts |= {
            "against": self._moves.get(rival),
            "side_move": self._moves[side],
            "side_result": result,
            "opponent_seat": None if teams else rival,
            "opponent_team": rival if teams else None,
        }
        return thrower.outcome(name, POINTS.get(name, 0), facts, counts=name != "replayed")

    def last_throw(self, context: ViewContext) -> LastThrow:
        return self._tournament(context).last_throw

    def duel_view(self, viewer: Viewer, context: ViewContext) -> DuelView:
        tournament, planned = self._tournament(context), self._setup.tournament
        own = self._side_of(viewer)
        own_pair = next((pair for pair in planned.pairs if own is not None and own in pair), None)
        own_bout = tournament.bout(planned.stage, own_pair) if own_pair else None
        in_play = own in self._setup.bouts_in_play
        if viewer.role == "player":
            bouts = [own_bout] if own_bout and in_play else []
        else:
            bouts = tournament.stage(planned.stage, planned.pairs).bouts
        leaders = [each for each in tournament.table(context.names) if each.won]
        champion = tournament.champion
        return DuelView(
            knockout=tournament.knockout,
            stage=planned.stage,
            bouts=[self._bout_view(bout, own, context) for bout in bouts],
            friendly=viewer.seat in self.throwers and not in_play,
            table=[each.side.model_copy(update={"wins": each.won}) for each in leaders],
            standings=leaders,
            champion=None if champion is None else tournament.side_view(champion, context.names),
            teams=self._setup.settings.teams,
            walkover=self._setup.walkover,
            rival_away=bool(own_bout and not own_bout.over and not in_play),
            fate=tournament.fate(own, own_bout),
        )

    def _tournament(self, context: ViewContext) -> Tournament:
        so_far = context.verdict
        return so_far if isinstance(so_far, Tournament) else Tournament(self._setup.settings)

    def _move_in_time(self, thrower: Thrower) -> Move | None:
        """The machine's move cannot be seen and copied, so against it a stalled tap counts."""
        if thrower.thrown:
            believed = thrower.stalled and self.faces_machine(thrower)
            late = self._is_late(thrower.claimed_ms if believed else thrower.thrown.made_ms or 0)
        else:
            late = bool(thrower.seen and thrower.seen.late)
        return None if late or thrower.excused else thrower.move

    def _is_late(self, made_ms: int) -> bool:
        return made_ms > self.schedule.reveal_ms + SHOW_WITHIN_MS

    def _lost_to_stall(self, thrower: Thrower) -> bool:
        """A move that is held up could have been copied, so it cannot count. Nor is it late."""
        if not thrower.stalled or thrower.gone or self._move_in_time(thrower):
            return False
        if thrower.thrown:
            return not self._is_late(thrower.claimed_ms)
        return thrower.trouble == "connection"

    def _stall_facts(self, thrower: Thrower, side: int) -> Facts:
        """A pupil whose lost vote could not have changed the team's move shares its result."""
        if self._lost_to_stall(thrower):
            return {"stalled": True, "scored_move": None, "no_move": "connection"}
        return {"stalled": True} if side in self._stalled_sides else {}

    @cached_property
    def _stalled_sides(self) -> set[int | None]:
        """Those whose throw is played again, because a stall may have changed how it went."""
        stalled: set[int | None] = set()
        for side, members in self._members.items():
            bout = self._setup.bouts_in_play.get(side)
            made = [*map(self._move_in_time, members)]
            lost = sum(map(self._lost_to_stall, members))
            otherwise = {side_move(self._setup, made + [move] * lost) for move in MOVES}
            if otherwise != {self._moves[side]} and not (bout and bout.stalls >= MOST_STALLS):
                stalled.update(bout.players if bout else [side])
        return stalled

    @cached_property
    def _moves(self) -> dict[int | None, Move | None]:
        machine = next((each.seal.move for each in self.throwers.values() if each.seal), None)
        return {None: machine} | {
            side: side_move(self._setup, [*map(self._move_in_time, members)])
            for side, members in self._members.items()
        }

    def _result(self, side: int) -> str:
        bout = self._setup.bouts_in_play.get(side)
        was_lost = bout and not bout.replaying and any(map(self._was_lost, bout.sides))
        if was_lost or side in self._stalled_sides:
            return "replayed"
        return result_of(self._moves.get(side), self._moves.get(self._setup.rival_of(side)))

    def _was_lost(self, side: int | None) -> bool:
        troubles = [member.trouble for member in self._members.get(side, ())]
        return not self._moves.get(side) and any(each in _NOT_THEIR_FAULT for each in troubles)

    def _bout_view(self, bout: Bout, first: int | None, context: ViewContext) -> BoutView:
        order = [1, 0] if first is not None and bout.sides[1] == first else [0, 1]
        return BoutView(
            sides=[self._side_view(bout, place, context) for place in order],
            winner=None if bout.winner is None else order.index(bout.winner),
        )

    def _side_view(self, bout: Bout, place: int, context: ViewContext) -> Side:
        side, shown = bout.sides[place], self._tournament(context)
        move = None
        if self.ended == "thrown" and bout.sides[0] in self._setup.bouts_in_play:
            member = next(iter(self._members.get(side, ())), None)
            outcome = member and shown.last_throw.outcomes.get(member.entrant.seat)
            move = move_in(outcome.facts, "side_move") if outcome else self._moves.get(side)
        known = shown.side_view(side, context.names)
        return Side(
            name=known.name,
            team=known.team if side is None else self._teams.get(side, known.team),
            wins=bout.wins[place],
            move=move,
            away=side in self._setup.away,
        )


class Walkover(DuelRound):
    """Ends a stage in which only bouts with an absent side are left. Nobody throws."""

    @property
    def deadline(self) -> int:
        return 0
