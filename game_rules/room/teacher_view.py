"""The parts of a view that only the teacher is sent."""

import math

from game_rules import limits
from game_rules.lesson import events
from game_rules.lesson.lesson import Lesson
from game_rules.lesson.results import Correction
from game_rules.lesson.roster import Roster
from game_rules.library import Library
from game_rules.protocol import views
from game_rules.refusal import Refusal
from game_rules.room.class_choice import class_would_change
from game_rules.room.connected_seats import ConnectedSeats
from game_rules.room.game_flow import GameFlow


def seat_notes(roster: Roster, connected: ConnectedSeats) -> list[views.SeatNotes]:
    return [
        views.SeatNotes(
            seat=seat.id,
            shown_names=roster.shown_names(seat),
            listed=[pupil is not None for pupil in seat.pupils],
            camera=seat.id in connected.cameras and seat.id in connected,
            poor_link=seat.id in connected.links.poor and seat.id in connected,
            excused=seat.excused,
            late=seat.late,
            readmit_pass=seat.readmit_pass,
        )
        for seat in roster.seated
    ]


def former_seats(lesson: Lesson) -> list[views.FormerSeat]:
    """Those that have played, and the latest of any others, of which there may be a flood."""
    roster, results = lesson.roster, lesson.results
    latest = range(len(roster.seats), 0, -1)[: limits.PLAYERS]
    in_play = (each.seat for each in (lesson.open_round.entrants if lesson.open_round else ()))
    in_results = {*results.scoreboard(results.game_number).seats, *in_play}
    return [
        views.FormerSeat(
            seat=seat.id,
            names=seat.names,
            readmit_pass=seat.readmit_pass,
            counts=seat.id in in_results,
        )
        for seat in map(roster.seat, sorted(roster.played.union(latest)))
        if seat.status != "seated"
        and not seat.erased
        and not (seat.front_only and seat.status == "left")
    ]


def class_in_use(lesson: Lesson) -> views.ClassInUse | None:
    chosen = lesson.roster.class_list
    if not (chosen and chosen.class_id):
        return None
    return views.ClassInUse(
        id=chosen.class_id,
        name=chosen.name,
        absent=[each.name for each in lesson.roster.unclaimed()],
        settled=class_would_change(lesson, None),
    )


def played_rounds(lesson: Lesson) -> list[views.PlayedRound]:
    return [
        views.PlayedRound(
            id=past.number,
            number=past.number_in_game,
            prompt=past.prompt,
            void=past.void,
        )
        for past in lesson.results.of_game(lesson.results.game_number)
    ]


def corrections(lesson: Lesson) -> list[views.CorrectionView]:
    return [
        _correction(lesson, made)
        for made in lesson.results.corrections.values()
        if made.by_teacher and made.game_number == lesson.results.game_number
    ]


def appeals(lesson: Lesson) -> list[views.Appeal]:
    results = lesson.results
    standing = {past.number for past in results.of_game(results.game_number) if not past.void}
    return [
        views.Appeal(
            round_id=number,
            round_number=results.rounds[number].number_in_game,
            seat=seat,
            names=lesson.roster.seats[seat].names,
        )
        for number, seat in sorted(results.amended)
        if number in standing
        and lesson.roster.seats[seat].status == "seated"
        and not results.is_accepted(number, seat)
    ]


def next_game(flow: GameFlow, library: Library) -> views.NextGame:
    choices = views.NextGame(
        chosen=flow.settings,
        games=[*flow.settings_by_game.values()],
        banks=[*library.banks],
    )
    try:
        forecast = flow.forecast()
    except Refusal as refusal:
        obstacle = views.Obstacle(code=refusal.code, limit=refusal.limit)
        return choices.model_copy(update={"obstacle": obstacle})
    minutes = math.ceil(forecast.rounds * forecast.round_ms / 60_000)
    return choices.model_copy(
        update={"resolved": forecast.settings, "rounds": forecast.rounds, "minutes": minutes}
    )


def _correction(lesson: Lesson, made: Correction) -> views.CorrectionView:
    event, results = made.event, lesson.results
    round_id, seat = getattr(event, "round", None), getattr(event, "seat", None)
    past = results.rounds.get(round_id or 0)
    return views.CorrectionView(
        number=made.number,
        kind=event.type,
        round_id=round_id,
        round_number=round_id and (past.number_in_game if past else results.turns_taken + 1),
        team=getattr(event, "team", None),
        names=lesson.roster.seats[seat].names if seat else [],
        points=event.points if isinstance(event, events.ScoreAdjusted) else None,
        note=getattr(event, "note", ""),
    )
