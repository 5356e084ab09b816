"""A throw of Beat the Machine."""

import math
from collections.abc import Sequence
from functools import cached_property

from game_rules.games.rps.actions import Seen
from game_rules.games.rps.appeals import LastThrow
from game_rules.games.rps.machine_verdict import MachineVerdict
from game_rules.games.rps.recordings import Recordings
from game_rules.games.rps.round import ThrowRound
from game_rules.games.rps.schedule import CONFIRM_MS
from game_rules.games.rps.settings import MachineSetup
from game_rules.games.rps.streaming import against_machine
from game_rules.games.rps.thrower import Thrower
from game_rules.games.rps.views import Insight, MachineView
from game_rules.games.rps.what_beats_what import POINTS, move_in, result_of
from game_rules.hands.landmarks import Points
from game_rules.hands.reading import Move
from game_rules.model import Facts, SeatId
from game_rules.round import Entrant, Outcome, ViewContext


class MachineRound(ThrowRound):
    def __init__(self, entrants: Sequence[Entrant], setup: MachineSetup) -> None:
        super().__init__(entrants, setup)
        self.setup = setup
        self.order = against_machine(setup.schedule, classic=setup.settings.predictor == "classic")
        if setup.asked:
            self.results_ms = 1_500

    def after_hold(self, now: int) -> int | None:
        return None if self.setup.asked else now + CONFIRM_MS

    def faces_machine(self, thrower: Thrower) -> bool:
        return True

    def judge(self, thrower: Thrower) -> Outcome:
        facts = self._facts(thrower)
        if asked := self.setup.asked.get(thrower.entrant.seat):
            usable = thrower.move == asked and thrower.seen and not thrower.seen.unseen
            name = "trained" if usable and not thrower.thrown else "not_trained"
            return thrower.outcome(name, 0, facts | {"asked": asked}, counts=False)
        name = result_of(thrower.move, move_in(facts, "against")) if thrower.move else "no_throw"
        return thrower.outcome(name, POINTS.get(name, 0), facts)

    def last_throw(self, context: ViewContext) -> LastThrow:
        return _verdict(context).last_throw

    def machine_view(self, context: ViewContext) -> MachineView:
        settings, verdict = self.setup.settings, _verdict(context)
        made_up = settings.predictor == "classic" and settings.training == "artificial"
        revealed = verdict.last_throw.number == self.number
        guesses = verdict.last_guesses if revealed else []
        return MachineView(
            predictor="artificial" if made_up else settings.predictor,
            training=bool(self.setup.asked),
            this_throw=verdict.last_tally if revealed else None,
            so_far=verdict.tally,
            predictions=len(guesses),
            right=sum(guesses),
        )

    def asked_of(self, thrower: Thrower) -> Move | None:
        return self.setup.asked.get(thrower.entrant.seat)

    def insight(self, thrower: Thrower) -> Insight:
        seal, seen = thrower.seal, thrower.seen or Seen()
        frozen_times_ms, frozen_hand, final_hand = self._hands[thrower.entrant.seat]
        return Insight(
            predicted=seal.predicted if seal else None,
            by=seal.by if seal else None,
            frozen_ms=-round(frozen_times_ms[-1]) if frozen_times_ms and thrower.watched else None,
            no_prediction=seen.no_prediction,
            unseen=seen.unseen,
            moved=seen.moved,
            frozen_hand=_outline(frozen_hand) if thrower.watched else [],
            final_hand=_outline(final_hand),
        )

    @cached_property
    def _hands(self) -> dict[SeatId, tuple[list[float], Points | None, Points | None]]:
        """When each was seen before the freeze, how it looked last, and how it looked in HOLD."""
        batch = Recordings.of([each.recorder.recording for each in self.throwers.values()])
        waits_ms = [each.seal.waited_ms if each.seal else 0 for each in self.throwers.values()]
        frozen = batch.frozen(-self.schedule.lead_ms, waits_ms)
        hold = batch.captured_between(0, math.inf)
        parts = frozen.times_ms(with_hand=True), frozen.one_hand_each(1), hold.one_hand_each(0.5)
        return dict(zip(self.throwers, zip(*parts, strict=True), strict=True))

    @property
    def _achieved_lead_ms(self) -> int:
        """Older logs hold rounds with no wait, in which the server's own timer was the cutoff."""
        schedule = self.schedule
        return schedule.lead_ms if schedule.wait_ms else schedule.reveal_ms - (self.sealed_ms or 0)

    def _facts(self, thrower: Thrower) -> Facts:
        seal, seen = thrower.seal, thrower.seen or Seen()
        return {
            **thrower.facts(),
            "against": seal.move if seal else None,
            "confirmed": thrower.confirmed,
            "predicted": seal.predicted if seal else None,
            "predicted_by": seal.by if seal else None,
            "confidence": seal.confidence if seal else None,
            "no_prediction": seen.no_prediction,
            "requested_lead_ms": self.schedule.lead_ms,
            "lead_ms": self._achieved_lead_ms,
            "moved_fingers": " ".join(seen.moved) or None,
            **seen.facts,
        }


def _verdict(context: ViewContext) -> MachineVerdict:
    return context.verdict if isinstance(context.verdict, MachineVerdict) else MachineVerdict()


def _outline(hand: Points | None) -> list[int]:
    return [] if hand is None else (hand[:, :2] * 1000).astype(int).ravel().tolist()
