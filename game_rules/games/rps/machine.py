"""The machine in one throw: it predicts from frozen frames, and plays the counter."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from game_rules.games.rps.actions import NoPrediction, Seal, Seen, Trouble
from game_rules.games.rps.classic_training import Training
from game_rules.games.rps.commitment import random_move
from game_rules.games.rps.machine_memory import History
from game_rules.games.rps.recordings import Recorder, Recordings
from game_rules.games.rps.settings import MachineSetup
from game_rules.games.rps.thrower import Thrower
from game_rules.games.rps.what_beats_what import BEATEN_BY
from game_rules.model import Facts, SeatId
from game_rules.throws import classic
from game_rules.throws.moves import Prediction
from game_rules.throws.predictor import Predictor
from game_rules.throws.scoring import commonest
from game_rules.throws.trace import Trace

_artificial = cache(classic.Centroids.artificial)


@dataclass(frozen=True, slots=True)
class ClassicModel:
    name: str
    centroids: classic.Centroids | None
    training: Training

    @classmethod
    def of(cls, training: Training, *, artificial: bool) -> ClassicModel:
        if artificial and not training.examples:
            return cls("classic-artificial", _artificial(), training)
        return cls("classic", classic.Centroids.fit(training.examples), training)

    def fits(self, trace: Trace) -> bool:
        return not self.training.examples or self.training.landmarks == _source(trace)


class Machine:
    predicts = True

    def __init__(
        self,
        setup: MachineSetup,
        predictor: Predictor,
        histories: Mapping[SeatId, History],
        classic_models: Mapping[SeatId, ClassicModel],
    ) -> None:
        """With `classic_models`, those read the hands. Habit is always ours to read."""
        self._training = bool(setup.asked)
        self._schedule = setup.schedule
        self._lead_ms = setup.schedule.lead_ms
        self._predictor = predictor
        self._histories = histories
        self._classic = classic_models
        pupils = predictor.prepare_each([*histories.values()], self._lead_ms)
        self._pupils = dict(zip(histories, pupils, strict=True))
        self._traces: dict[SeatId, Trace] = {}
        self._sealed_late: set[SeatId] = set()

    def seal(
        self, throwers: Sequence[Thrower], new_secret: Callable[[], str], now: int
    ) -> dict[SeatId, Seal]:
        waits_ms = {each.entrant.seat: each.delivery.waited_ms for each in throwers}
        filmed = {
            each.entrant.seat: each.recorder.recording
            for each in throwers
            if each.has_camera and not (each.thrown or each.delivery.tapped)
        }
        frozen = Recordings.of([*filmed.values()]).frozen(
            -self._lead_ms, [waits_ms[seat] for seat in filmed]
        )
        self._traces |= zip(filmed, frozen.traces(), strict=True)
        in_time = [seat for seat, ms in waits_ms.items() if self._schedule.can_predict_at(now, ms)]
        self._sealed_late |= waits_ms.keys() - in_time
        guesses = self._guesses(in_time) if in_time and not self._training else {}
        seals = {}
        for seat, waited_ms in waits_ms.items():
            del self._pupils[seat]  # They are large, and the round is on screen for a while yet.
            if guess := guesses.get(seat):
                seals[seat] = Seal(
                    move=BEATEN_BY[guess.move],
                    nonce=new_secret(),
                    predicted=guess.move,
                    by=guess.by,
                    confidence=None if math.isnan(guess.confidence) else round(guess.confidence, 3),
                    watched=seat in self._traces and self._is_enough(self._traces[seat]),
                    waited_ms=waited_ms,
                )
            else:
                move = random_move(new_secret())
                seals[seat] = Seal(move=move, nonce=new_secret(), waited_ms=waited_ms)
        return seals

    def explain(self, thrower: Thrower, seen: Seen, *, held_up: bool) -> Seen:
        seat, trace = thrower.entrant.seat, self._traces.get(thrower.entrant.seat)
        model = self._classic.get(seat) if trace else None
        earlier = model.training.moves if model else [move for _, move in self._histories[seat]]
        facts: Facts = {
            "predictor": model.name if model else "ours",
            "commonest_move": commonest(earlier),
        }
        unseen, moved = None, []
        if trace:
            features = self._features[seat]
            facts["landmarks"] = _source(trace) if len(trace.times_ms) else None
            if not isinstance(features, str):
                facts |= zip(classic.FEATURE_NAMES, (round(x, 6) for x in features), strict=True)
            unseen = None if self._is_enough(trace) else self._why_unseen(thrower.recorder, held_up)
        predicted = thrower.seal and thrower.seal.predicted
        if trace and not predicted:
            moved = classic.moved_fingers(trace, -self._lead_ms)
        return Seen(
            move=seen.move,
            late=seen.late,
            stalled=seen.stalled,
            trouble=seen.trouble,
            no_prediction=None if predicted else self._why_not(seat, unseen, bool(model)),
            unseen=unseen,
            moved=moved,
            facts=facts,
        )

    def _guesses(self, seats: Sequence[SeatId]) -> dict[SeatId, Prediction | None]:
        filmed = [seat for seat in seats if seat in self._traces and seat in self._classic]
        each = classic.features_of_each([self._traces[seat] for seat in filmed], -self._lead_ms)
        by_classic = {s: self._classic_guess(s, own) for s, own in zip(filmed, each, strict=True)}
        rest = [seat for seat in seats if seat not in by_classic]
        traces, pupils = [self._traces.get(s) for s in rest], [self._pupils[s] for s in rest]
        ours = self._predictor.predict(traces, pupils, self._lead_ms)
        return by_classic | dict(zip(rest, ours, strict=True))

    @cached_property
    def _features(self) -> dict[SeatId, classic.Features]:
        """Of every seat's frozen frames, for the log."""
        each = classic.features_of_each([*self._traces.values()], -self._lead_ms)
        return dict(zip(self._traces, each, strict=True))

    def _classic_guess(self, seat: SeatId, features: classic.Features) -> Prediction | None:
        model, trace = self._classic[seat], self._traces[seat]
        if isinstance(features, str) or not (model.centroids and model.fits(trace)):
            return None
        return Prediction(model.centroids.predict(features), "motion", confidence=math.nan)

    def _is_enough(self, trace: Trace) -> bool:
        if self._classic:
            return not classic.shortfall(trace, -self._lead_ms)
        return bool(len(trace.times_ms)) and trace.times_ms[-1] >= self._window_ms

    def _why_unseen(self, recorder: Recorder, held_up: bool) -> Trouble:
        """Frames that came after the freeze show what the camera had really caught."""
        caught = Recordings.of([recorder.recording]).captured_between(
            self._window_ms, -self._lead_ms
        )
        (trace,), (blanks_ms,) = caught.traces(), caught.times_ms(with_hand=False)
        if self._is_enough(trace):
            return "server" if held_up else "connection"
        if blanks_ms:
            return "hand_not_seen"
        return "slow_camera" if len(trace.times_ms) else "connection"

    def _why_not(self, seat: SeatId, unseen: Trouble | None, by_classic: bool) -> NoPrediction:
        if self._training:
            return "training"
        if seat in self._sealed_late:
            return "server"
        return unseen or ("untrained" if by_classic else "no_history")

    @property
    def _window_ms(self) -> int:
        return -self._lead_ms - classic.WINDOW_MS


def _source(trace: Trace) -> str:
    return "image" if trace.world is None else "world"
