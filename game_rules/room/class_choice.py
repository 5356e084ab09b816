"""Gives a lesson its class list, and keeps it up to date. A lesson has only one class."""

from collections.abc import Mapping

from game_rules.lesson import events, teams
from game_rules.lesson.class_list import ClassList
from game_rules.lesson.lesson import Lesson
from game_rules.model import TeamId
from game_rules.refusal import Refusal
from game_rules.room.journal import Journal
from game_rules.room.seat_names import name_seat, people_on_list


def class_would_change(lesson: Lesson, class_id: str | None) -> bool:
    """Whether the lesson is already another class's: its pupils have joined, or have played."""
    chosen = lesson.roster.class_list
    if not chosen or chosen.class_id == class_id:
        return False
    seats = lesson.roster.seats.values()
    return bool(lesson.game) or any(any(seat.pupils) for seat in seats)


def choose_class(journal: Journal, class_list: ClassList | None) -> None:
    """Takes up a list, or a newer version of the one in use.

    A pupil who is known by id follows a change of name. Anyone else who is here is matched by
    name. Between games, the list also brings whatever is new in its teams.
    """
    class_id, name = (class_list.id, class_list.name) if class_list else (None, "")
    if class_would_change(journal.lesson, class_id):
        raise Refusal("not_now")
    record, pupils = journal.record, class_list.pupils if class_list else []
    roster = journal.lesson.roster
    before = roster.listed
    record(events.ClassChosen(class_id=class_id, name=name))
    for pupil in pupils:
        record(events.Listed(pupil=pupil.id, team=pupil.team, name=pupil.name))
    for seat in [*roster.seats.values()]:
        name_seat(journal, seat, people_on_list(seat, roster, before))

    if not journal.lesson.in_game:
        _follow_listed_teams(journal, before)


def _follow_listed_teams(journal: Journal, before: Mapping[str, events.Listed]) -> None:
    roster = journal.lesson.roster
    listed, seated = roster.listed, roster.seated
    changed: dict[str | None, TeamId] = {
        pupil: each.team
        for pupil, each in listed.items()
        if each.team is not None and (pupil not in before or before[pupil].team != each.team)
    }
    if not changed:
        return
    had_teams = any(each.team is not None for each in before.values() if each.pupil in listed)
    count = max(roster.teams if had_teams else 0, max(changed.values()) + 1)
    moves = {} if had_teams else teams.balanced(seated, count)
    moves |= {seat.id: changed[seat.pupils[0]] for seat in seated if seat.pupils[0] in changed}
    journal.record(events.TeamsChanged(teams=count, moves=moves))
