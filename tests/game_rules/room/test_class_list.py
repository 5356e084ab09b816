import pytest

from game_rules.lesson.class_list import ClassList, ListedPupil
from game_rules.protocol.commands import FreeName, Leave, Lock, MakeTeams, Readmit, Remove, Rename
from game_rules.round import SCREEN, TEACHER
from game_rules.text.first_names import first_names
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
    group.room.choose_class(CLASS)
    return group, group.room.lesson.roster


def test_a_listed_name_is_claimed_once_and_brings_its_id_and_team():
    group, roster = with_list()
    seat = roster.seats[group.join("zoe ", "Guest")]
    assert (seat.names, seat.pupils, seat.team) == (["Zoë", "Guest"], ["p1", None], 1)
    assert group.admission.free_names() == group.view(TEACHER).class_list.absent == ["Sam", "李"]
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
    assert group.admission.free_names() == []


def test_an_old_seats_pass_cannot_claim_a_name_a_second_time():
    group, _ = with_list("Sam")
    group.teacher(Remove(seats=[1]))
    group.teacher(Readmit(seat=1))
    group.join("Sam")
    with refused("name_taken"):
        group.admission.readmit(group.view(TEACHER).former[0].readmit_pass)


def test_a_latecomer_is_placed_in_a_team_that_is_playing():
    group = Class(2)
    group.start()
    assert group.room.lesson.roster.seats[group.join("Late")].team == 0


def listing(*names, class_id="c2"):
    pupils = [ListedPupil(id=f"{class_id}-{n}", name=name) for n, name in enumerate(names)]
    return ClassList(id=class_id, name=class_id, pupils=pupils)


def with_surnames():
    group = Class()
    group.room.choose_class(listing("Zoe Smith", "Sam Okafor", "Sam Reed"))
    return group, group.room.lesson.roster


@pytest.mark.parametrize(
    ("whole", "shown"),
    [
        (["Zoe Smith", "李明"], ["Zoe", "李明"]),
        (["Sam Okafor", "sam Reed", "Sam"], ["Sam O.", "sam R.", "Sam"]),
        (["Sam Lewis", "Sam Lamb", "Sam Reed"], ["Sam Le.", "Sam La.", "Sam R."]),
        (["Ana B Cruz", "Ana D Cruz"], ["Ana B Cruz", "Ana D Cruz"]),
    ],
)
def test_a_first_name_takes_only_as_much_more_as_tells_it_apart(whole, shown):
    assert [*first_names(dict(enumerate(whole))).values()] == shown


def test_only_the_teacher_is_sent_a_surname():
    group, _ = with_surnames()
    assert group.admission.free_names() == ["Zoe", "Sam O.", "Sam R."]
    for name in ("Zoe", "Sam O.", "Sam Reed"):
        group.join(name)
    group.start()
    group.guess(group.guessers[0])
    for who in (SCREEN, 1, 2, 3):
        sent = group.view(who).model_dump_json()
        assert not [name for name in ("Smith", "Okafor", "Reed") if name in sent]
    assert [seat.names for seat in group.view(TEACHER).seats][:2] == [["Zoe Smith"], ["Sam Okafor"]]


def test_a_first_name_is_offered_its_place_and_a_namesake_can_still_be_a_guest():
    group, roster = with_surnames()
    with refused("name_shared") as caught:
        group.join("sam")
    assert caught.value.names == ["Sam O.", "Sam R."]
    guest, _ = group.admission.join(["Zoe"], "an attempt", guests=[0])
    assert (roster.seats[guest].names, roster.seats[guest].pupils) == (["Zoe 2"], [None])
    assert roster.seats[group.join("zoe")].pupils == ["c2-0"]


def test_one_tap_frees_a_name_that_a_classmate_picked():
    group, roster = with_surnames()
    impostor = group.join("Zoe")
    group.teacher(FreeName(seat=impostor))
    assert roster.seats[group.join("Zoe")].pupils == ["c2-0"]
    assert roster.seats[impostor].pupils == [None]


def test_a_pupil_renamed_on_the_list_during_the_lesson_is_one_person():
    group, roster = with_surnames()
    seat = roster.seats[group.join("Zoe")]
    group.room.choose_class(listing("Zoey Jones", "Sam Okafor"))
    assert (seat.names, seat.pupils) == (["Zoey Jones"], ["c2-0"])
    assert group.view(TEACHER).class_list.absent == ["Sam Okafor"]


def test_a_listed_pupil_who_leaves_and_joins_again_has_their_seat_and_score():
    group, _ = with_surnames()
    for name in ("Zoe", "Sam O.", "Sam R."):
        group.join(name)
    group.start(speed_points=False)
    seat, other = group.guessers
    (name,) = group.view(seat).me.names
    group.guess(seat)
    group.send(seat, Leave())
    assert group.join(name) == seat
    group.guess(other)
    assert group.view(seat).me.score.points == 100


def test_a_lesson_that_has_one_class_takes_no_other():
    group, _ = with_surnames()
    group.room.choose_class(listing("Sam", class_id="picked before anyone came"))
    group.join("Sam")
    for other in (listing("Sam", class_id="8C"), None):
        with refused("not_now"):
            group.room.choose_class(other)


@pytest.mark.parametrize(("typed", "offered"), [("Ali", "Ali"), ("Sam R.", "Sam Reed")])
def test_a_board_takes_a_listed_pupils_seat_unasked_only_by_a_whole_name(typed, offered):
    group = Class()
    group.room.choose_class(listing("Ali", "Sam Okafor", "Sam Reed"))
    seat, door = group.join(offered), group.admission
    with refused("name_shared") as caught:
        door.seat_called(typed)
    assert caught.value.names == [offered]
    assert door.seat_called(offered, "known") == seat
    assert door.seat_called("Sam Okafor") == door.seat_called("Sam Okafor") == seat + 1


def test_adding_a_pupil_to_the_list_leaves_the_teachers_teams_alone():
    group, roster = with_list("Zoë", "Sam", "李")
    group.teacher(MakeTeams(teams=3))
    before = [seat.team for seat in roster.seated]
    longer = [*CLASS.pupils, ListedPupil(id="p4", name="Ali", team=0)]
    group.room.choose_class(CLASS.model_copy(update={"pupils": longer}))
    assert (roster.teams, [seat.team for seat in roster.seated]) == (3, before)


def test_a_pupil_who_has_left_still_makes_the_lesson_their_classs():
    group, _ = with_list("Sam")
    group.send(1, Leave())
    assert group.room.class_would_change("another")


def test_a_removed_pupil_who_joins_again_has_one_seat_and_one_score():
    group, _ = with_surnames()
    group.join("Zoe"), group.join("Sam O.")
    group.start(speed_points=False)
    group.guess(group.guessers[0])
    group.teacher(Remove(seats=[1]))
    assert (group.join("Zoe"), group.view(1).me.score.points) == (1, 100)


def test_no_surname_reaches_the_wall_in_a_respelling_or_a_guests_name():
    group, _ = with_surnames()
    group.teacher(Rename(seat=group.join("Zoe"), names=["Zoey Smith"]))
    for name in ("Ivy Quill", "Sam Okafor", ""):
        group.admission.join([name], f"attempt of {name}", guests=[0])
    *typed, (made_up,) = [seat.names for seat in group.view(SCREEN).seats]
    assert typed == [["Zoey"], ["Ivy"], ["Sam 2"]]
    assert [made_up] == group.view(TEACHER).seats[-1].names
