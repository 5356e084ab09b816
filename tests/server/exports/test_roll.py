"""Who played, and for which class, when lists and seats changed during a lesson."""

import pytest

from game_rules.lesson import events
from game_rules.lesson.class_list import ClassList, ListedPupil
from game_rules.protocol.commands import Adjust, FreeName, Leave, Remove, StrikeOut
from server.desk.history import history, lesson_scores
from server.desk.replay import round_replay
from server.exports.reports.pages import own_rounds
from server.log.verify import verify_file
from tests.server.exports.test_formats import exported, report_text, sheet
from tests.server.privacy.test_erasing import forget
from tests.support.rooms import Class
from tests.support.sockets import read_csv
from tests.support.whole_lesson import log_in


def class_list(name, **pupils):
    listed = [ListedPupil(id=id_, name=called) for id_, called in pupils.items()]
    return ClassList(id=f"c{name}", name=name, pupils=listed)


SEVEN_B = class_list("7B", sam7="Sam Lee", ana="Ana Diaz", ola="Ola Berg")
EIGHT_C = class_list("8C", sam8="Sam Lee", kit="Kit Moss", una="Una Roy")


def choose_as_format_1(group, chosen):
    """Any list at any time, with those in the room matched to it by name alone."""
    record, pupils = group.room._journal.record, chosen.pupils if chosen else []
    record(events.ClassChosen(class_id=chosen and chosen.id, name=chosen.name if chosen else ""))
    for pupil in pupils:
        record(events.Listed(pupil=pupil.id, team=None, name=pupil.name))
    by_name = {pupil.name: pupil.id for pupil in pupils}
    for seat in group.room.lesson.roster.seated:
        if (ids := [*map(by_name.get, seat.names)]) != seat.pupils:
            record(events.Renamed(seat=seat.id, pupils=ids, names=seat.names))


def play_round(group):
    for seat in group.guessers:
        if seat in group.flow.connected:
            group.guess(seat)


def play(group):
    group.start()
    play_round(group)
    group.control("end_game")


def seven_b():
    group = Class()
    group.room.choose_class(SEVEN_B)
    group.join("Sam Lee")
    group.join("Ana Diaz")
    return group


def who(folder, **order):
    rows = read_csv(exported(folder, "csv", **order))
    return {(row["round"], row["class"], row["player"], row["pupil_id"]) for row in rows}


def on_desk(folder):
    return [
        (each.class_name, each.rounds, {pupil.key: pupil.name for pupil in each.pupils})
        for each in history(folder.evidence).lessons
    ]


@pytest.mark.parametrize("mid_game", [False, True])
def test_a_room_whose_class_changed_is_read_by_the_class_of_each_round(tmp_path, mid_game):
    group = seven_b()
    group.start(rounds=2)
    play_round(group)
    if not mid_game:
        group.control("end_game")
    group.drop(2)  # Ana closes her browser, and her seat stays behind.
    choose_as_format_1(group, EIGHT_C)
    group.teacher(Adjust(seat=1, points=5, note="Tidy"))
    group.join("Kit Moss")
    group.next_turn() if mid_game else group.start()
    play_round(group)
    group.control("end_game")
    folder = log_in(tmp_path, group.log)

    first = {("1", "7B", "Sam Lee", "sam7"), ("1", "7B", "Ana Diaz", "ana")}
    assert who(folder, class_name="7b") == first
    assert who(folder, class_name="8C") == who(folder) - first
    assert ("2", "8C", "Sam Lee", "sam8") in who(folder) - first
    assert {row[0] for row in who(folder, class_name="7B", pseudonyms=True)} == {"1"}
    pupils = sheet(exported(folder, "xlsx", class_name="7B"), "pupils")
    assert {row["pupil_id"]: row["points"] for row in pupils} == {"sam7": 205, "ana": 200}

    (log := tmp_path / "7B.jsonl").write_bytes(exported(folder, "jsonl", class_name="7B"))
    assert (b"Ola" in log.read_bytes(), b"Kit" in log.read_bytes()) == (True, False)
    assert verify_file(log).replayed == 1
    report = report_text(folder, class_name="7B")
    assert ("Absent: Ola Berg." in report, "Kit" in report) == (True, False)
    assert "Who took part Sam Lee , Kit Moss" in report_text(folder, class_name="8C")
    assert on_desk(folder) == [
        ("8C", 1, {"sam8": "Sam Lee", "kit": "Kit Moss"}),
        ("7B", 1, {"sam7": "Sam Lee", "ana": "Ana Diaz"}),
    ]
    games = lesson_scores(folder.evidence, "BCDFG").games
    assert [game.class_name for game in games] == ["7B", "8C"]
    assert round_replay(folder.evidence, "BCDFG", 1, 1, None).parts
    assert own_rounds(folder.evidence, "BCDFG", 1).count("<section") == 1


@pytest.mark.parametrize(
    "lists",
    [[SEVEN_B], [EIGHT_C], [None], [EIGHT_C, SEVEN_B], [None, SEVEN_B]],
    ids=["again", "another", "none", "put right", "put back"],
)
def test_a_list_that_nobody_then_used_changes_no_class(tmp_path, lists):
    group = Class()
    group.join("Sam Lee")
    group.join("Guest")
    play(group)
    for chosen in (SEVEN_B, *lists):
        choose_as_format_1(group, chosen)
    folder = log_in(tmp_path, group.log)
    assert who(folder) == {("1", "7B", "Sam Lee", "sam7"), ("1", "7B", "Guest", "")}
    assert len(on_desk(folder)) == 1


@pytest.mark.parametrize("choose", [choose_as_format_1, lambda g, c: g.room.choose_class(c)])
def test_a_pupil_who_is_renamed_on_the_list_is_one_person(tmp_path, choose):
    before, during = seven_b(), seven_b()
    for group in (before, during):
        play(group)
    choose(during, class_list("7B", sam7="Samuel Lee", ana="Ana Diaz", ola="Ola Berg"))
    play(during)
    log_in(tmp_path, before.log, room="CCCCC")
    folder = log_in(tmp_path, during.log)

    assert {row[3] for row in who(folder)} == {"sam7", "ana"}
    assert len({row[2] for row in who(folder, pseudonyms=True)}) == 2
    assert "Samuel Lee , Ana Diaz . Absent: Ola Berg." in report_text(folder, room="BCDFG")
    assert [pupils["sam7"] for _, _, pupils in on_desk(folder)] == ["Samuel Lee", "Sam Lee"]


def test_attendance_has_each_pupil_once_and_no_stranger(tmp_path):
    group = seven_b()
    group.send(group.join("Passer-by"), Leave())
    group.send(group.join("Ola Berg"), Leave())
    impostor, stranger = group.join("Ola Berg"), group.join("Stranger")
    group.teacher(FreeName(seat=impostor))
    play(group)
    for seat in (impostor, stranger):
        group.teacher(StrikeOut(seat=seat))
    group.teacher(Remove(seats=[1, impostor]))
    group.join("Sam Lee")
    folder = log_in(tmp_path, group.log)
    assert "Who took part Sam Lee , Ana Diaz . Absent: Ola Berg." in report_text(folder)
    assert on_desk(folder) == [("7B", 1, {"sam7": "Sam Lee", "ana": "Ana Diaz"})]

    forget(folder, pupil="Ana Diaz")
    assert on_desk(folder) == [("7B", 1, {"sam7": "Sam Lee"})]


def test_forgetting_one_of_a_pair_leaves_the_other_in_the_earlier_class(tmp_path):
    group = seven_b()
    group.join("Ola Berg", "Zed")
    play(group)
    choose_as_format_1(group, EIGHT_C)
    play(group)
    folder = log_in(tmp_path, group.log)
    forget(folder, pupil="Zed")
    assert ("1", "7B", "Ola Berg", "ola") in who(folder)
