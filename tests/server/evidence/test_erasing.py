import json
from contextlib import closing
from datetime import date

import pytest

from game_rules.errors import UserError
from game_rules.game import TEACHER
from game_rules.room import events
from game_rules.room.class_list import ClassList, ListedPupil
from game_rules.room.commands import Remove, Rename
from game_rules.room.room import Room
from game_rules.room.viewing import Viewing
from server.evidence.export import export
from server.evidence.forget import Forgetting, plan_forgetting
from server.evidence.store import Store
from server.evidence.verify import verify_store
from tests.server.evidence.whole_lesson import CLASS, every_byte, log_in, whole_lesson
from tests.support.rooms import LIBRARY, Class
from tests.support.sockets import read_csv


def forget(folder, **wish):
    """Returns the folder's bytes while the file is still open, as it is in a server."""
    with closing(Store.writing(folder.evidence)) as store:
        plan_forgetting(folder, Forgetting(**wish)).carry_out(store, folder)
        return every_byte(folder)


def rows_of(folder):
    return read_csv(b"".join(export(folder.evidence, "csv")))


def stored(text):
    return json.dumps(text)[1:-1].encode()


def test_a_pupil_leaves_no_byte_behind_and_the_scores_stand(folder):
    recordings = [e.base64[:200] for e in whole_lesson().logged(events.Recorded) if e.seat == 1]
    theirs = ["Zoë", "Adams", "ZOE's", "quagga", "for shouting", recordings[0]]
    before, rows = every_byte(folder), rows_of(folder)
    assert all(stored(text) in before for text in theirs)

    after = forget(folder, pupil="zoe adams")
    assert not [text for text in theirs if stored(text) in after]
    assert all(stored(text) in after for text in ("okapi", "Tidy table", "李明"))
    assert [row["points"] for row in rows_of(folder)] == [row["points"] for row in rows]
    assert "(erased 1)" in {row["player"] for row in rows_of(folder)}
    assert [json.loads(line)["person"] for line in export(folder.evidence, "throws")] == ["李明"]
    assert verify_store(folder.evidence).erased
    assert b"(erased 1)" in b"".join(export(folder.evidence, "html"))


def test_one_of_a_pair_goes_and_the_other_keeps_their_name(folder):
    summary = plan_forgetting(folder, Forgetting(pupil="Anastasia")).summary
    assert "shared with Benedict" in " ".join(summary)
    after = forget(folder, pupil="Anastasia")
    assert b"Anastasia" not in after
    assert b"okapi" not in after
    pairs = {(row["player"], row["partner"]) for row in rows_of(folder) if row["partner"]}
    assert pairs == {("(erased 4)", "Benedict"), ("Benedict", "(erased 4)")}
    with Store.reading(folder.evidence) as store:
        assert not store.is_open("BCDFG")
    assert b"Benedict" not in forget(folder, pupil="Benedict")
    verify_store(folder.evidence)


def test_a_pupil_is_followed_through_nicknames_but_not_into_a_seat_taken_by_mistake(tmp_path):
    group = Class()
    group.join("Speedy")
    group.room.desk.choose_class(CLASS)
    group.join("Ottoline")
    group.teacher(Rename(seat=2, names=["Benedict"]))
    group.teacher(Rename(seat=1, names=["Ottoline"]))
    group.teacher(Rename(seat=1, names=["Tilly"]))
    group.start()
    group.guess(2, "walrus")
    group.control("skip")
    folder = log_in(tmp_path, group.log)
    after = forget(folder, pupil="Ottoline")
    assert not [name for name in (b"Speedy", b"Ottoline", b"Tilly") if name in after]
    assert b"walrus" in after
    assert {row["player"] for row in rows_of(folder)} == {"(erased 1)", "Benedict"}


@pytest.mark.parametrize(("class_name", "left"), [("5B", 1), ("6A", 2)])
def test_namesakes_in_two_classes_are_told_apart(folder, class_name, left):
    group = Class()
    namesake = ListedPupil(id="other", name="Ottoline")
    group.room.desk.choose_class(CLASS)  # Chosen by mistake, but its names are in the log.
    group.room.desk.choose_class(ClassList(id="c6a", name="6A", pupils=[namesake]))
    log_in(folder.path, group.log, room="CCCCC")
    with pytest.raises(UserError, match=r"several classes \(5B, 6A\)"):
        forget(folder, pupil="Ottoline")
    assert forget(folder, pupil="Ottoline", class_name=class_name).count(b"Ottoline") == left


@pytest.mark.parametrize("wish", [{"room": "bcdfg"}, {"before": date(2026, 10, 10)}])
def test_whole_lessons_go_and_later_ones_stay(folder, wish):
    log_in(folder.path, Class(1).log, room="CCCCC", day="2026-10-10")
    after = forget(folder, **wish)
    assert not [text for text in (b"BCDFG", b"Adams", b"giraffe") if text in after]
    assert list(verify_store(folder.evidence).heads) == ["CCCCC"]


@pytest.mark.parametrize(
    "wish",
    [{}, {"room": ""}, {"room": "XXXXX"}, {"pupil": ""}, {"pupil": "Zoë"}, {"class_name": " "}],
)
def test_an_unclear_wish_erases_nothing(folder, wish):
    log_in(folder.path, Class(1).log, room="CCCCC")
    with pytest.raises(UserError):
        plan_forgetting(folder, Forgetting(**wish))


def test_traces_that_a_reader_held_on_to_are_wiped_at_the_next_start(folder):
    with closing(Store.writing(folder.evidence)) as store, Store.reading(folder.evidence) as reader:
        reader.heads()
        store._db.execute("PRAGMA busy_timeout = 0")
        with pytest.raises(UserError, match="restart Handplay"):
            plan_forgetting(folder, Forgetting(pupil="Ottoline")).carry_out(store, folder)
        assert b"Ottoline" in every_byte(folder)
    with closing(Store.writing(folder.evidence)):
        assert b"Ottoline" not in every_byte(folder)


def test_an_erased_pupil_is_not_offered_for_readmission():
    group = Class(2)
    group.teacher(Remove(seats=[1, 2]))
    log = [
        each.model_copy(update={"names": []}) if each.type == "seated" and each.seat == 1 else each
        for each in group.log
    ]
    former = Viewing(Room(log, LIBRARY, str)).view(TEACHER).former
    assert [each.seat for each in former] == [2]
