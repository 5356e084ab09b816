"""Finger Maths in the exports, the explanations and the report."""

from collections import defaultdict
from dataclasses import dataclass, field

from game_rules.games.finger_maths.marked_round import MARKED
from game_rules.games.finger_maths.worksheet import FACTS
from game_rules.history.findings import Question, listed_name, rounds_tried
from game_rules.history.game_history import GameHistory, Section
from game_rules.history.lessons import LoggedLesson, LoggedRound, SeatNamer
from game_rules.lesson.roster import TEAM_NAMES
from game_rules.round import Outcome

_MARKS = {
    "right": "marked this team right",
    "not_right": "did not mark this team right",
    "not_marked": "did not finish marking",
}


@dataclass(slots=True)
class PupilSums:
    asked: int = 0
    missed: list[Outcome] = field(default_factory=list)
    unanswered: int = 0


def _explain(played: LoggedRound, outcome: Outcome, name: SeatNamer) -> str:
    if outcome.outcome == "not_reached":
        return "Did not reach the rest."
    facts = outcome.facts
    if _was_marked(played):
        return (
            f"For “{facts.get('prompt')}”: the class answered together, and the teacher "
            f"{_MARKS[outcome.outcome]}. The answer is {facts.get('answer')}."
        )
    tries = [facts[key] for key in ("first_try", "second_try") if facts.get(key) is not None]
    given = f"answered {', then '.join(map(str, tries))}" if tries else "no answer"
    if played.started.setup.get("front") and facts.get("input") == "touch":
        given += ", which the teacher entered"
    remark = "" if facts.get("answer") in tries else f" The answer is {facts.get('answer')}."
    return f"For “{facts.get('prompt')}”: {given}.{remark}"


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
                question.missed_by.append(TEAM_NAMES[each.team])
    return sorted(sums.values(), key=lambda question: -len(question.missed_by))


def _was_marked(played: LoggedRound) -> bool:
    front = played.started.setup.get("front")
    return bool(front and not front["camera"])


def _answered(outcome: Outcome) -> bool:
    return outcome.facts.get("first_try") is not None


HISTORY = GameHistory(
    title="Finger Maths",
    columns=(*FACTS, "answer_ms"),
    columns_after="input",
    records_landmarks=False,
    explain=_explain,
    replay=None,
    report=_report,
    verdict=None,
)
