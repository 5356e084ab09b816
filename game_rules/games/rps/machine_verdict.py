"""How the class stands against the machine, from the corrected rounds."""

from collections.abc import Mapping, Sequence

from game_rules.games.rps.appeals import LastThrow, move_to_score
from game_rules.games.rps.views import MachineVerdictView
from game_rules.games.rps.what_beats_what import POINTS, Tally, move_in, result_of
from game_rules.model import SeatId
from game_rules.round import Outcome, PastRound, Viewer


class MachineVerdict:
    def __init__(self, rounds: Sequence[PastRound] = ()) -> None:
        self.tally = Tally.of(each for past in rounds for each in past.outcomes)
        self.last_throw = LastThrow(rounds)
        self.last_tally = Tally.of(self.last_throw.outcomes.values())
        self.last_guesses = [
            each.facts["predicted"] == each.facts["scored_move"]
            for each in self.last_throw.outcomes.values()
            if each.counts and each.facts.get("predicted") and each.facts["scored_move"]
        ]
        """Whether each of the machine's was right."""

    def view(self, viewer: Viewer, names: Mapping[SeatId, str]) -> MachineVerdictView:
        return MachineVerdictView(tally=self.tally, appeal=self.last_throw.appeal(viewer))


def rescored(outcome: Outcome) -> Outcome:
    """The machine's move was sealed, so an accepted appeal touches nobody else."""
    if not (outcome.facts.get("accepted") and outcome.counts):
        return outcome
    move = move_to_score(outcome)
    result = result_of(move, move_in(outcome.facts, "against"))
    scored = outcome.model_copy(update={"outcome": result, "points": POINTS.get(result, 0)})
    return scored.with_facts({"scored_move": move})
