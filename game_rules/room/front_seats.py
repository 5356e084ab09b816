"""Seats for a game at the front of the class, which last until its podium is left."""

from game_rules.game import Front
from game_rules.lesson import events, teams
from game_rules.lesson.roster import stand_in_name
from game_rules.room.admission import Admission
from game_rules.room.journal import Journal
from game_rules.room.seat_names import Person


def seat_for_front(journal: Journal, admission: Admission, *, camera: bool) -> Front:
    roster = journal.lesson.roster
    front = Front(camera=camera, by_name=camera and bool(roster.listed))
    if front.by_name:
        for listed in roster.unclaimed():
            admission.seat_for_front(Person(listed.name, listed.pupil), listed.team)
        if 0 in teams.sizes(roster.seated, roster.teams):  # There are more teams than there were.
            moves = teams.balanced(roster.seated, roster.teams)
            journal.record(events.TeamsChanged(teams=roster.teams, moves=moves))
    else:
        for team in range(roster.teams):
            admission.seat_for_front(Person(stand_in_name(team), None), team)
    return front


def clear_front_seats(journal: Journal) -> None:
    """So that the next game, on devices, is not played with a class of absent pupils."""
    for seat in journal.lesson.roster.seated:
        if seat.front_only:
            journal.record(events.Unseated(seat=seat.id, reason="left"))
