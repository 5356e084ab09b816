import pytest

from game_rules import limits
from game_rules.protocol.commands import Leave, Lock, Readmit, Remove, Rename
from game_rules.round import TEACHER
from tests.support.rooms import Class, refused


def names(group):
    return [name for seat in group.view(TEACHER).seats for name in seat.names]


def test_look_alike_names_are_told_apart_and_never_share_a_seat():
    group = Class()
    seats = [group.join(name) for name in ("Sam", "sam ", "S\u200bam", "Sam 2")]
    assert names(group) == ["Sam", "sam 2", "Sam 3", "Sam 2 2"]
    assert len(set(seats)) == 4


def test_an_emoji_name_stays_whole_and_resumes_by_token():
    group = Class()
    seat = group.join("👩\u200d🚀")
    group.drop(seat)
    assert group.admission.resume(group.tokens[seat]).seat == seat
    group.join("👩\u200d🚀")
    assert names(group) == ["👩\u200d🚀", "👩\u200d🚀 2"]


@pytest.mark.parametrize("nothing", ["", "  ", "\u200b", "\u3164"])
def test_an_empty_name_is_made_up(nothing):
    group = Class()
    group.join(nothing)
    assert len(names(group)[0].split()) == 2


def test_a_rude_or_long_name_is_refused_but_the_teacher_may_allow_any():
    group = Class(1)
    with refused("name_not_allowed"):
        group.join("Sh1t")
    with refused("name_too_long"):
        group.join("x" * 41)
    group.teacher(Rename(seat=1, names=["Wank"]))
    assert names(group) == ["Wank"]


def test_a_join_sent_again_gets_the_same_seat():
    door = Class().admission
    assert door.join(["Sam"], "one attempt") == door.join(["Sam"], "one attempt")


def test_a_lock_stops_newcomers_and_nobody_else():
    group = Class(1)
    group.teacher(Lock(locked=True))
    with refused("room_locked"):
        group.join("Late")
    assert group.admission.resume(group.tokens[1]).seat == 1


def test_a_room_holds_200_and_bulk_removal_frees_it():
    group = Class(limits.PLAYERS)
    with refused("room_full"):
        group.join("One more")
    group.teacher(Remove(seats=list(range(31, 201))))
    group.join("One more")
    assert len(names(group)) == 31


def test_a_removed_pupil_returns_by_pass_with_their_score_and_the_old_token_stays_dead():
    group = Class(2)
    group.start()
    (seat,) = group.guessers
    group.guess(seat)
    door, old_token = group.admission, group.tokens[seat]
    group.teacher(Remove(seats=[seat]))
    group.teacher(Lock(locked=True))
    with refused("removed"):
        door.resume(old_token)

    group.teacher(Readmit(seat=seat))
    readmit_pass = group.view(TEACHER).former[0].readmit_pass
    ticket = door.readmit(readmit_pass)
    assert door.resume(ticket.token).seat == seat
    assert group.view(seat).me.score.points == 200
    with refused("seat_gone"):
        door.resume(old_token)
    with refused("wrong_pass"):
        door.readmit(readmit_pass)


def test_leaving_gives_the_seat_up():
    group = Class(1)
    group.send(1, Leave())
    with refused("seat_gone"):
        group.admission.resume(group.tokens[1])


def test_the_teacher_is_asked_who_is_meant_before_a_name_takes_a_seat():
    group = Class()
    zoe, sam = group.join("Zoe Smith"), group.join("Sam")
    door = group.admission
    for typed, offered in (("Zoe", ["Zoe Smith"]), ("sam", ["Sam"])):
        with refused("name_shared") as caught:
            door.seat_called(typed)
        assert caught.value.names == offered
    assert door.seat_called("Zoe Smith", "known") == zoe
    assert door.seat_called("Sam", "newcomer") != sam
    assert names(group) == ["Zoe Smith", "Sam", "Sam 2"]


def test_an_attempt_and_a_pass_open_the_same_seat_after_a_restart():
    group = Class(1)
    ticket = group.admission.join(["Sam"], "one attempt")
    group.teacher(Readmit(seat=1))
    readmit_pass = group.view(TEACHER).notes[0].readmit_pass
    door = Class(history=group.log).admission
    assert door.join(["Sam"], "one attempt") == ticket
    assert door.readmit(readmit_pass).seat == 1


def test_joining_and_leaving_without_end_shuts_nobody_out_and_swells_no_view():
    group = Class()
    for _ in range(1_100):
        group.send(group.join("Sam"), Leave())
    group.join("Sam")
    assert names(group) == ["Sam"]
    assert len(group.view(TEACHER).former) < limits.PLAYERS
