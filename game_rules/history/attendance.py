"""Who took part in a lesson, and who did not. A listed pupil appears once, whatever their seats."""

from functools import cache, partial
from typing import NamedTuple

from game_rules.history.lessons import LoggedLesson
from game_rules.lesson.roster import Seat
from game_rules.model import SeatId
from game_rules.text.names import is_erased


class Attendee(NamedTuple):
    name: str
    late: bool
    status: str
    """`seated` if they stayed to the end."""


def present(lesson: LoggedLesson) -> dict[str, Attendee]:
    """By each person's key. Someone who came and went without playing is not among them."""
    played, struck_out = cache(partial(_played, lesson)), lesson.struck_out

    came_up = cache(partial(_came_up, lesson))

    def took_part(seat: Seat) -> bool:
        if seat.front_only:  # The whole list is seated, whoever is in the room.
            return any(seat.pupils) and seat.id in came_up()
        stayed = seat.id in lesson.joined and seat.status == "seated"
        return (stayed and (any(seat.pupils) or seat.id not in struck_out)) or seat.id in played()

    found: dict[str, Attendee] = {}
    for seat in filter(took_part, lesson.roster.seats.values()):
        for key, name in lesson.people(seat.id):
            if not is_erased(name):
                status = "seated" if seat.front_only else seat.status
                first = found.get(key, Attendee(name, seat.late, status))
                found[key] = first if first.status == "seated" else first._replace(status=status)
    return found


def absent(lesson: LoggedLesson) -> list[str]:
    """With one laptop pupils play without joining, so the log cannot tell."""
    at_front = any(seat.front_only for seat in lesson.roster.seats.values())
    if at_front or any(played.one_camera for played in lesson.rounds):
        return []
    here = present(lesson)
    return [each.name for each in lesson.roster.listed.values() if each.pupil not in here]


def _came_up(lesson: LoggedLesson) -> set[SeatId]:
    """A round in which a pupil turned out to be away was never played."""
    rounds = (each for each in lesson.rounds if each.ended.reason != "paused")
    return {entrant.seat for played in rounds for entrant in played.started.entrants}


def _played(lesson: LoggedLesson) -> set[SeatId]:
    """A listed pupil was there even if they were struck out. A guest is then a stranger."""
    seats = set()
    for played in lesson.rounds:
        away = {each.seat for each in played.started.entrants if not each.connected}
        for each in played.outcomes:
            if not each.seat or (each.seat in away and not each.points):
                continue
            if each.outcome != "struck_out" or any(lesson.roster.seats[each.seat].pupils):
                seats.add(each.seat)
    return seats
