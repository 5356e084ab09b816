"""Checks a teacher's correction against the lesson, which may be over, and words it for the log."""

from typing import assert_never

from game_rules.lesson import events
from game_rules.lesson.lesson import Lesson
from game_rules.lesson.roster import Seat
from game_rules.model import TeamId
from game_rules.points import rounded
from game_rules.protocol import commands
from game_rules.refusal import Refusal


def correction_event(lesson: Lesson, command: commands.CorrectingCommand) -> events.Event | None:
    """None where it is so already, so that a second tap leaves nothing more to undo."""
    match command:
        case commands.Void():
            return _void(lesson, command)
        case commands.Adjust():
            return _adjustment(lesson, command)
        case commands.StrikeOut():
            return _striking_out(lesson, command)
        case commands.Accept():
            if (command.round, command.seat) not in lesson.results.amended:
                raise Refusal("no_such_round")
            if lesson.results.is_accepted(command.round, command.seat):
                return None
            return events.AmendmentAccepted(round=command.round, seat=command.seat)
        case commands.UndoCorrection():
            made = lesson.results.corrections.get(command.correction)
            if made and not made.by_teacher:
                raise Refusal("not_allowed")
            return made and events.CorrectionUndone(correction=made.number)
        case _:
            assert_never(command)


def _void(lesson: Lesson, void: commands.Void) -> events.RoundVoided | None:
    if not 1 <= void.round <= lesson.rounds_started:
        raise Refusal("no_such_round")
    past = lesson.results.rounds.get(void.round)
    if void.team is not None and not (past and void.team in past.team_points):
        lesson.roster.check_team(void.team)
    if lesson.results.void_of(void.round, void.team):
        return None
    return events.RoundVoided(round=void.round, team=void.team, cause="teacher", note=void.note)


def _adjustment(lesson: Lesson, adjust: commands.Adjust) -> events.ScoreAdjusted:
    if not lesson.game:
        raise Refusal("not_now")
    if adjust.seat is not None:
        seat = lesson.roster.seat(adjust.seat)
        team, others = _team_mates(lesson, seat)
        people = seat.people + sum(other.people for other in others)
        share = rounded(adjust.points * seat.people / people)
    elif adjust.team is not None:
        team, share = adjust.team, 0
        if team not in lesson.results.scoreboard(lesson.results.game_number).teams:
            lesson.roster.check_team(team)
    else:
        raise Refusal("bad_message")
    return events.ScoreAdjusted(
        seat=adjust.seat, team=team, points=adjust.points, team_share=share, note=adjust.note
    )


def _team_mates(lesson: Lesson, seat: Seat) -> tuple[TeamId, list[Seat]]:
    """Once a game is over, its teams are as they played it, whoever has left or moved since."""
    rounds = lesson.results.of_game(lesson.results.game_number)
    if lesson.in_game or not rounds:
        teams = {each.id: each.team for each in lesson.roster.seated if not each.excused}
        team = seat.team
    else:
        last = next((past for past in reversed(rounds) if not past.void), rounds[-1])
        absent = ("excused", "struck_out")
        teams = {e.seat: e.team for e in last.outcomes if e.seat and e.outcome not in absent}
        team = lesson.results.scoreboard(last.game_number).last_teams.get(seat.id, seat.team)
    others = (other for other, theirs in teams.items() if theirs == team and other != seat.id)
    return team, [*map(lesson.roster.seat, others)]


def _striking_out(lesson: Lesson, command: commands.StrikeOut) -> events.SeatStruckOut | None:
    event = events.SeatStruckOut(seat=lesson.roster.seat(command.seat).id)
    latest = next(reversed(lesson.results.corrections.values()), None)
    repeated = latest and latest.event == event and latest.after_round == lesson.rounds_started
    return None if repeated else event
