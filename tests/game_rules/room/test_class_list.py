from game_rules.game import TEACHER
from game_rules.room.class_list import ClassList, ListedPupil
from game_rules.room.commands import Leave, Lock, Readmit, Remove, Rename
from tests.support.rooms import Class, refused

CLASS = ClassList(
    id="c1",
    name="4B",
    pupils=[
        ListedPupil(id="p1", name="Zoë", team=1),
        ListedPupil(id="p2", name="Sam", team=0),
        ListedPupil(id="p3", name="李", team=1),
    ],
)


def with_list(*already_here):
    group = Class()
    for name in already_here:
        group.join(name)
    group.room.desk.choose_class(CLASS)
    return group, group.room.lesson.roster


def test_a_listed_name_is_claimed_once_and_brings_its_id_and_team():
    group, roster = with_list()
    seat = roster.seats[group.join("zoe ", "Guest")]
    assert (seat.names, seat.pupils, seat.team) == (["Zoë", "Guest"], ["p1", None], 1)
    assert group.room.door.free_names() == group.view(TEACHER).class_list.absent == ["Sam", "李"]
    for names in (["Zoë"], ["Sam", "Sam"]):
        with refused("name_taken"):
            group.join(*names)
    group.send(seat.id, Leave())
    assert roster.seats[group.join("Zoë")].names == ["Zoë"]


def test_those_already_here_are_matched_and_it_all_outlives_a_restart():
    group, _ = with_list("李", "Guest", "Sam")
    roster = Class(history=group.log).room.lesson.roster
    assert [(seat.pupils, seat.team) for seat in roster.seated[::2]] == [(["p3"], 1), (["p2"], 0)]
    assert (roster.teams, [each.name for each in roster.unclaimed()]) == (2, ["Zoë"])


def test_a_nickname_keeps_the_pupil_and_a_listed_name_changes_them():
    group, roster = with_list("Sam")
    group.teacher(Rename(seat=1, names=["Sammy"]))
    assert roster.seats[1].pupils == ["p2"]
    group.teacher(Rename(seat=1, names=["Zoë"]))
    assert roster.seats[1].pupils == ["p1"]


def test_a_locked_room_shows_no_names():
    group, _ = with_list()
    group.teacher(Lock(locked=True))
    assert group.room.door.free_names() == []


def test_an_old_seats_pass_cannot_claim_a_name_a_second_time():
    group, _ = with_list("Sam")
    group.teacher(Remove(seats=[1]))
    group.teacher(Readmit(seat=1))
    group.join("Sam")
    with refused("name_taken"):
        group.room.door.readmit(group.view(TEACHER).former[0].readmit_pass)


def test_a_latecomer_is_placed_in_a_team_that_is_playing():
    group = Class(2)
    group.start()
    assert group.room.lesson.roster.seats[group.join("Late")].team == 0
