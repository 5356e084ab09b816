"""Plans Beat the Machine's throws, training rounds included."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from game_rules.game import Forecast, Game, Plan, Situation
from game_rules.games.rps import appeals
from game_rules.games.rps.classic_training import Training, trainings
from game_rules.games.rps.machine import ClassicModel, Machine
from game_rules.games.rps.machine_memory import Memory, real_throws
from game_rules.games.rps.machine_round import MachineRound
from game_rules.games.rps.machine_verdict import MachineVerdict, rescored
from game_rules.games.rps.refusals import Reason
from game_rules.games.rps.schedule import Schedule
from game_rules.games.rps.settings import MachineSettings, MachineSetup
from game_rules.games.rps.umpire import ThrowUmpire
from game_rules.library import Library
from game_rules.model import SeatId
from game_rules.refusal import Refusal
from game_rules.round import Entrant, Outcome, PastRound
from game_rules.throws.classic import FEATURE_NAMES

MOST_MISSES = 3
"""After this many unusable training throws, the class stops waiting for a pupil."""
CHALLENGERS = 2
"""How many stand before the teacher's camera at once."""


class BeatTheMachine(Game[MachineSettings]):
    rules_version = 3
    plays_at_front = True
    amend = staticmethod(appeals.amend)

    def __init__(self, library: Library) -> None:
        super().__init__(library)
        self._memory = Memory(library.predictor)

    def forecast(
        self, settings: MachineSettings, situation: Situation
    ) -> Forecast[MachineSettings]:
        situation.check_anyone_here()
        if situation.front:  # Nobody stays there for long enough to train the classic predictor.
            settings = settings.model_copy(update={"predictor": "ours"})
        settings = settings.model_copy(update={"lead_ms": settings.lead})
        if settings.predictor == "classic" and isinstance(trainee := settings.training, int):
            trained = not trainings(situation.past, settings)[trainee].rounds_missing
            if not (trained or _trainees(settings, situation)):
                raise Refusal(Reason.NO_TRAINEE)
        rounds = self.rounds_left(settings, situation, settings.rounds)
        throw_ms = _schedule(settings, situation).end_ms + MachineRound.results_ms
        return Forecast(settings, rounds, throw_ms)

    def rounds_left(self, settings: MachineSettings, situation: Situation, forecast: int) -> int:
        missing = (each.rounds_missing for each in _trainees(settings, situation).values())
        throws = settings.rounds
        if situation.front:
            throws = situation.even_rounds(throws, _lanes(situation))
        return max(missing, default=0) + throws - len(real_throws(situation.this_game))

    def plan(self, settings: MachineSettings, situation: Situation) -> Plan:
        situation.check_anyone_here()
        trainees = _trainees(settings, situation)
        setup = MachineSetup(
            round=situation.round_number,
            schedule=_schedule(settings, situation, first=not situation.this_game),
            front=situation.front,
            settings=settings,
            predictor_version=self.library.predictor.version,
            asked={seat: each.next_move(situation.chance) for seat, each in trainees.items()},
        )
        if situation.front:
            return Plan("throw", _challengers(situation), setup)
        if not trainees:
            return Plan("throw", situation.entrants, setup)
        parts = [
            e.playing("trainee" if e.seat in trainees else "watcher") for e in situation.entrants
        ]
        return Plan("training throw", parts, setup)

    @staticmethod
    def open(entrants: Sequence[Entrant], setup: Mapping[str, Any]) -> MachineRound:
        return MachineRound(entrants, MachineSetup.model_validate(setup))

    def umpire(
        self, live: MachineRound, situation: Situation, new_secret: Callable[[], str]
    ) -> ThrowUmpire:
        settings, known = live.setup.settings, self._memory.histories(situation.past)
        histories = {
            seat: known[seat, situation.holder(each.entrant)]
            for seat, each in live.throwers.items()
        }
        models = {}
        if settings.predictor == "classic":
            trained, source = trainings(situation.past, settings), settings.training
            models = {
                seat: ClassicModel.of(
                    trained[source if isinstance(source, int) else seat],
                    artificial=source == "artificial",
                )
                for seat in live.throwers
            }
        machine = Machine(live.setup, self.library.predictor, histories, models)
        return ThrowUmpire(live, machine, self.library.recogniser, new_secret)

    @staticmethod
    def verdict(rounds: Sequence[PastRound]) -> MachineVerdict:
        return MachineVerdict(rounds)

    @staticmethod
    def rescore(past: PastRound) -> list[Outcome]:
        return [*map(rescored, past.outcomes)]

    def facts_needed(self, outcome: Outcome) -> Collection[str]:
        features = FEATURE_NAMES if outcome.outcome == "trained" else ()
        return (*appeals.FACTS_NEEDED, "landmarks", *features)

    def remember(self, round_number: int, seat: SeatId | None, recording: bytes) -> None:
        self._memory.remember(round_number, seat, recording)


def _schedule(settings: MachineSettings, situation: Situation, *, first: bool = False) -> Schedule:
    at_front = bool(situation.front)
    return Schedule.after_lead_in(settings.move_ms, settings.lead, first=first, at_front=at_front)


def _lanes(situation: Situation) -> int:
    return CHALLENGERS if situation.front and situation.front.camera else situation.teams


def _challengers(situation: Situation) -> list[Entrant]:
    """From the teams that have had fewest throws, so that a void throw costs no team its turn."""
    outcomes = (each for past in situation.this_game for each in past.outcomes)
    throws = Counter(each.team for each in outcomes if each.outcome != "excused")
    teams = sorted({each.team for each in situation.entrants}, key=lambda t: (throws[t], t))
    return situation.called_up(sorted(teams[: _lanes(situation)]))


def _trainees(settings: MachineSettings, situation: Situation) -> dict[SeatId, Training]:
    """Those who are to train the classic predictor now. That happens only as a game opens."""
    so_far = situation.this_game
    outcomes = [each for past in so_far for each in past.outcomes]
    skipped = any(each.outcome == "stopped" for each in outcomes)
    if settings.predictor != "classic" or real_throws(so_far) or skipped:
        return {}
    misses = Counter(each.seat for each in outcomes if each.outcome == "not_trained")
    trained = trainings(situation.past, settings)
    return {
        entrant.seat: trained[entrant.seat]
        for entrant in situation.entrants
        if misses[entrant.seat] < MOST_MISSES
        and settings.training in ("own", entrant.seat)
        and entrant.connected
        and entrant.camera
        and trained[entrant.seat].rounds_missing
    }
