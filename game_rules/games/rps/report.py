"""How well the machine predicted, for the teacher. All of it is worked out from the log."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, cast

from game_rules.games.rps.machine_memory import Memory, Person, real_throws
from game_rules.games.rps.recordings import Recordings
from game_rules.games.rps.schedule import Schedule
from game_rules.games.rps.what_beats_what import Tally
from game_rules.hands.reading import Move
from game_rules.model import Model, SeatId
from game_rules.round import Outcome, PastRound
from game_rules.throws.predictor import Predictor
from game_rules.throws.scoring import Score, Share

LEADS_MS = (0, 40, 80, 120, 200, 300, 400)

type Group = Literal["camera", "motion", "habit", "touch"]
"""Camera throws, the two ways in which their guesses were decided, and all other throws."""


class Figures(Model):
    """Each share is a part and a whole."""

    group: Group
    coverage: Share
    accuracy: Share
    commonest: Share
    """Guessing the pupil's commonest earlier move instead, wherever the machine guessed."""
    confusion: list[list[int]]
    """Rock, paper, scissors: played in rows, predicted in columns."""
    results: Tally


class PupilFigures(Model):
    name: str
    figures: list[Figures]


class AtLead(Model):
    lead_ms: int
    coverage: Share
    accuracy: Share


class ThrowReport(Model):
    predictor: str
    whole_class: list[Figures]
    pupils: list[PupilFigures]


class ThrowReports(Model):
    reports: list[ThrowReport]
    """One for each predictor that has been used."""
    by_lead: list[AtLead]
    """Our predictor, run again on every recorded throw as if the cutoff had been elsewhere."""


def throw_reports(
    past: Iterable[PastRound],
    names: Mapping[SeatId, Sequence[str]],
    recordings: Mapping[tuple[int, SeatId | None], bytes],
    predictor: Predictor,
) -> ThrowReports:
    rounds = real_throws(each for each in past if not each.void)
    attempts: defaultdict[str, defaultdict[str, list[Outcome]]]
    attempts = defaultdict(lambda: defaultdict(list))
    for played in rounds:
        for (seat, holder), outcome in _attempts(played):
            attempts[str(outcome.facts["predictor"])][names[seat][holder]].append(outcome)
    reports = [
        ThrowReport(
            predictor=name,
            whole_class=_groups([each for throws in by_pupil.values() for each in throws]),
            pupils=[
                PupilFigures(name=pupil, figures=_groups(throws))
                for pupil, throws in by_pupil.items()
            ],
        )
        for name, by_pupil in attempts.items()
    ]
    return ThrowReports(reports=reports, by_lead=_by_lead(rounds, recordings, predictor))


def _attempts(played: PastRound) -> list[tuple[Person, Outcome]]:
    return [
        ((each.seat, played.holders.get(each.seat, 0)), each)
        for each in played.outcomes
        if each.seat and each.counts and each.facts.get("move")
    ]


def _groups(throws: Sequence[Outcome]) -> list[Figures]:
    camera = [each for each in throws if each.facts["input"] == "camera"]
    groups: dict[Group, list[Outcome]] = {
        "camera": camera,
        "motion": [each for each in camera if each.facts["predicted_by"] == "motion"],
        "habit": [each for each in camera if each.facts["predicted_by"] == "habit"],
        "touch": [each for each in throws if each.facts["input"] != "camera"],
    }
    return [_figures(group, members) for group, members in groups.items() if members]


def _figures(group: Group, throws: Sequence[Outcome]) -> Figures:
    def score(guess: str, of: Iterable[Outcome]) -> Score:
        return Score.of((_move(each), cast(Move | None, each.facts[guess])) for each in of)

    machine = score("predicted", throws)
    return Figures(
        group=group,
        coverage=machine.coverage,
        accuracy=machine.accuracy,
        commonest=score("commonest_move", (e for e in throws if e.facts["predicted"])).accuracy,
        confusion=machine.confusion,
        results=Tally.of(throws),
    )


def _by_lead(
    rounds: Sequence[PastRound],
    recordings: Mapping[tuple[int, SeatId | None], bytes],
    predictor: Predictor,
) -> list[AtLead]:
    memory = Memory(predictor)
    pairs: defaultdict[int, list[tuple[Move, Move | None]]] = defaultdict(list)
    for place, played in enumerate(rounds):
        known = memory.histories(rounds[:place])
        throws = [
            (known[person], _move(outcome), recording)
            for person, outcome in _attempts(played)
            if outcome.facts["input"] == "camera"
            and (recording := recordings.get((played.number, outcome.seat)))
        ]
        batch = Recordings.of([recording for _, _, recording in throws])
        waits_ms = [Schedule.model_validate(played.setup["schedule"]).wait_ms] * len(throws)
        for lead_ms in LEADS_MS if throws else ():
            guesses = predictor.predict(
                batch.frozen(-lead_ms, waits_ms).traces(),
                predictor.prepare_each([history for history, _, _ in throws], lead_ms),
                lead_ms,
            )
            for (_, move, _), guess in zip(throws, guesses, strict=True):
                pairs[lead_ms].append((move, guess.move if guess else None))
        for outcome in played.outcomes:
            if recording := recordings.get((played.number, outcome.seat)):
                memory.remember(played.number, outcome.seat, recording)
    scores = {lead_ms: Score.of(each) for lead_ms, each in pairs.items()}
    return [
        AtLead(lead_ms=lead_ms, coverage=score.coverage, accuracy=score.accuracy)
        for lead_ms, score in scores.items()
    ]


def _move(outcome: Outcome) -> Move:
    return cast(Move, outcome.facts["move"])
