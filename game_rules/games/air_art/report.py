"""The gallery and the hardest prompts, for the lesson report; and a pupil's own work."""

from collections import defaultdict

from game_rules.games.air_art.logged_drawings import drawings_in, was_called
from game_rules.games.air_art.logged_guesses import guesses_in
from game_rules.history.findings import Question, listed_name, rounds_tried
from game_rules.history.game_history import Section
from game_rules.history.lessons import LoggedLesson, LoggedRound
from game_rules.model import SeatId


def report(lesson: LoggedLesson) -> Section:
    drawings = [each for played in lesson.rounds for each in drawings_in(lesson, played)]
    gallery = [each for each in drawings if each.strokes() and not each.withdrawn]
    return Section(__package__, "report.html", {"gallery": gallery, "prompts": _hardest(lesson)})


def own_work(lesson: LoggedLesson, played: LoggedRound, seat: SeatId) -> Section:
    guesses = [each.text for each in guesses_in(lesson, played) if each.seat == seat and each.text]
    drawings = [e for e in drawings_in(lesson, played) if e.seat == seat and not e.withdrawn]
    return Section(__package__, "own_round.html", {"guesses": guesses, "drawings": drawings})


def _hardest(lesson: LoggedLesson) -> list[Question]:
    """Those that somebody missed. A guess that only one pupil made may be a remark, so it goes."""
    prompts: dict[str, Question] = {}
    guessers: defaultdict[tuple[str, str], set[SeatId]] = defaultdict(set)
    for played, outcomes in rounds_tried(lesson, "air-art", lambda e: e.facts.get("guesses")):
        tried = [each for each in outcomes if each.outcome in ("guessed", "missed")]
        if tried and was_called(played):  # Only one team can get it.
            tried = [max(tried, key=lambda each: each.points)]
        if not tried:
            continue
        question = prompts.setdefault(played.started.prompt, Question(played.started.prompt))
        question.asked += len(tried)
        for each in tried:
            if isinstance(answer_ms := each.facts.get("answer_ms"), int) and each.points:
                question.answers_ms.append(answer_ms)
            else:
                question.missed_by.append(listed_name(lesson, played, each))
        counted = {each.seat for each in tried}
        for guess in guesses_in(lesson, played):
            if guess.text and guess.seat in counted and guess.verdict in ("wrong", "close"):
                guessers[question.text, guess.text.casefold()].add(guess.seat)
    for (prompt, text), seats in guessers.items():
        if len(seats) > 1:
            prompts[prompt].wrong_answers[text] = len(seats)
    missed = (question for question in prompts.values() if question.missed_by)
    return sorted(missed, key=lambda q: (q.right / q.asked, -(q.median_s or 0)))
