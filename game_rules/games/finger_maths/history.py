"""Finger Maths in the exports, the explanations and the report."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from game_rules.games.finger_maths.marked_round import MARKED
from game_rules.games.finger_maths.worksheet import FACTS
from game_rules.history.findings import Question, listed_name, rounds_tried
from game_rules.history.game_history import GameHistory, Section
from game_rules.history.lessons import LoggedLesson, LoggedRound, SeatNamer
from game_rules.history.link_remarks import link_remarks
from game_rules.history.team_names import team_name
from game_rules.round import Outcome
from game_rules.text.catalogue import Phrase


@dataclass(slots=True)
class PupilSums:
    asked: int = 0
    missed: list[Outcome] = field(default_factory=list)
    unanswered: int = 0


def _explain(played: LoggedRound, outcome: Outcome, name: SeatNamer) -> Iterator[Phrase]:
    if outcome.outcome == "not_reached":
        yield Phrase("why.maths.not_reached")
        return
    facts = outcome.facts
    problem = _problem(str(facts.get("prompt")))
    tries = [facts[key] for key in ("first_try", "second_try") if facts.get(key) is not None]
    if _was_marked(played):
        yield Phrase(f"why.maths.marked.{outcome.outcome}", problem=problem)
    elif not tries:
        yield Phrase("why.maths.no_answer", problem=problem)
    elif len(tries) > 1:
        yield Phrase("why.maths.answered_twice", problem=problem, first=tries[0], second=tries[1])
    elif played.started.setup.get("front") and facts.get("input") == "touch":
        yield Phrase("why.maths.entered", problem=problem, first=tries[0])
    else:
        yield Phrase("why.maths.answered", problem=problem, first=tries[0])
    if facts.get("answer") not in tries:
        yield Phrase("why.maths.answer", answer=facts.get("answer"))


def _problem(logged: str) -> Phrase | str:
    """The log has each problem as it was written, and only "show 3" has a word in it."""
    verb, _, number = logged.partition(" ")
    return Phrase("maths.problem.show", number=number) if verb == "show" else logged


def _report(lesson: LoggedLesson) -> Section:
    """A sum is missed if the first try was wrong. Giving no answer is counted apart."""
    sums: dict[str, Question] = {}
    pupils: defaultdict[str, PupilSums] = defaultdict(PupilSums)
    for played, outcomes in rounds_tried(lesson, "finger-maths", _answered):
        if _was_marked(played):
            continue
        for each in (e for e in outcomes if e.outcome != "not_reached"):
            name, text = listed_name(lesson, played, each), str(each.facts.get("prompt"))
            question, first_try = sums.setdefault(text, Question(text)), each.facts.get("first_try")
            for tally in (question, pupils[name]):
                tally.asked += first_try is not None
                tally.unanswered += first_try is None
            if first_try not in (None, each.facts.get("answer")):
                question.missed_by.append(name)
                question.wrong_answers[str(first_try)] += 1
                pupils[name].missed.append(each)
    missed = [question for question in sums.values() if question.missed_by]
    missed.sort(key=lambda question: -len(question.missed_by))
    values = {
        "problem": _problem,
        "sums": missed,
        "sums_by_pupil": dict(sorted(pupils.items())),
        "marked_sums": _marked_sums(lesson),
    }
    return Section(__package__, "report.html", values)


def _marked_sums(lesson: LoggedLesson) -> list[Question]:
    """These say which teams were right, and nothing of any pupil or wrong answer."""
    sums: dict[str, Question] = {}
    marked = (each for each in lesson.rounds_of("finger-maths") if each.ended.reason == MARKED)
    for played in marked:
        for each in (e for e in played.outcomes if e.counts):
            question = sums.setdefault(played.started.prompt, Question(played.started.prompt))
            question.asked += 1
            if each.outcome != "right":
                question.missed_by.append(team_name(each.team))
    return sorted(sums.values(), key=lambda question: -len(question.missed_by))


def _was_marked(played: LoggedRound) -> bool:
    front = played.started.setup.get("front")
    return bool(front and not front["camera"])


def _answered(outcome: Outcome) -> bool:
    return outcome.facts.get("first_try") is not None


HISTORY = GameHistory(
    title=Phrase("game.finger-maths"),
    columns=(*FACTS, "answer_ms"),
    columns_after="input",
    records_landmarks=False,
    explain=_explain,
    remarks=link_remarks,
    replay=None,
    report=_report,
    verdict=None,
)
