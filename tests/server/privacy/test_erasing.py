import json
from contextlib import closing
from dataclasses import replace
from datetime import date
from io import BytesIO
from zipfile import ZipFile

import pytest

from game_rules.errors import UserError
from game_rules.lesson import events
from game_rules.lesson.class_list import ClassList, ListedPupil, WrittenPupil
from game_rules.prompts import Prompt
from game_rules.protocol.commands import Adjust, FreeName, Remove, Rename
from game_rules.room.room import Room
from game_rules.round import TEACHER
from server.exports.export import FORMATS, ExportRequest, export
from server.lists.classes import ClassStore
from server.log.store import Store
from server.log.verify import verify_store
from server.privacy.forget import Forgetting, plan_forgetting
from server.privacy.personal import personal_values
from tests.support.rooms import LIBRARY, Class
from tests.support.sockets import read_csv
from tests.support.whole_lesson import CLASS, every_byte, log_in, whole_lesson


def forget(folder, **wish):
    """Returns the folder's bytes while the file is still open, as it is in a server."""
    with closing(Store.writing(folder.evidence)) as store:
        plan_forgetting(folder, Forgetting(**wish)).carry_out(store, folder)
        return every_byte(folder)


def summary_of(folder, **wish):
    return " ".join(plan_forgetting(folder, Forgetting(**wish)).summary)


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
    assert "shared with Benedict" in summary_of(folder, pupil="Anastasia")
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
    group.room.choose_class(CLASS)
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
    group.room.choose_class(CLASS)  # Chosen by mistake, but its names are in the log.
    group.room.choose_class(ClassList(id="c6a", name="6A", pupils=[namesake]))
    log_in(folder.path, group.log, room="CCCCC")
    with pytest.raises(UserError, match=r"several classes \(5B and 6A\)"):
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
    [
        {},
        {"room": ""},
        {"room": "XXXXX"},
        {"class_name": " "},
        {"class_name": "9Z"},
        {"pupil": ""},
        {"pupil": "Zoë"},
        {"pupil": "Nobody"},
        {"pupil": "(erased 1)"},
        {"pupil": "Zoë Adams", "class_name": "9Z"},
    ],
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
    former = Room(log, LIBRARY, str).views().view(TEACHER).former
    assert [each.seat for each in former] == [2]


def class_of(name, *pupils):
    listed = [ListedPupil(id=f"{name}-{at}", name=each) for at, each in enumerate(pupils)]
    return ClassList(id=f"id-{name}", name=name, pupils=listed)


def guessing(class_list, *names, **settings):
    """A turn that the first pupil draws."""
    group = Class(**settings)
    group.room.choose_class(class_list)
    for name in names:
        group.room.lesson.parts_played[group.join(name), "artist"] = 2 * (name != names[0])
    group.start(bank="giraffe")
    return group


def every_export(folder, **order):
    formats = sorted(set(FORMATS) - {"path", "xlsx"})
    with ZipFile(
        BytesIO(b"".join(export(folder.evidence, "xlsx", ExportRequest(**order))))
    ) as book:
        sheets = [*map(book.read, book.namelist())]
    chunks = (
        chunk for each in formats for chunk in export(folder.evidence, each, ExportRequest(**order))
    )
    return b"".join([*sheets, *chunks])


def found(texts, data):
    return [text for text in texts if stored(text) in data or text.encode() in data]


@pytest.mark.parametrize("forgotten_before", [False, True])
def test_a_name_goes_from_lessons_that_the_pupil_was_not_in(folder, forgotten_before):
    if forgotten_before:
        forget(folder, pupil="Zoë Adams")
    typed = ["zoes hat", "Zoe's cat", "zoehat", "Z\u043ee stinks", "ADAMS shouted"]
    group = guessing(class_of("8C", "Kit", "Lou"), "Kit", "Lou")
    for text in (*typed[:-1], "walrus"):
        group.guess(2, text)
    group.teacher(Adjust(team=0, points=1, note=typed[-1]))
    group.control("end_lesson")
    log_in(folder.path, group.log, room="CCCCC")
    assert "CCCCC" in summary_of(folder, pupil="Zoë Adams", class_name="5B")
    after = forget(folder, pupil="Zoë Adams", class_name="5B") + every_export(folder)
    assert found([*typed, "Zoë", "walrus"], after) == ["walrus"]
    verify_store(folder.evidence)


def test_a_namesake_keeps_their_name_their_guesses_and_what_is_plainly_about_them(tmp_path):
    both = guessing(class_of("7B", "Kit", "Sam Lee", "Sam Roy"), "Kit", "Sam Lee", "Sam Roy")
    both.guess(3, "walrus")
    both.guess(3, "sam smells")
    both.teacher(Adjust(seat=3, points=1, note="Sam tidied up"))
    both.teacher(Adjust(team=0, points=1, note="Sam Roy led them"))
    other = guessing(class_of("8C", "Lou", "Sam Fox"), "Lou", "Sam Fox")
    other.guess(2, "sam rules")
    other.guess(2, "sam lee is in 7B")
    log_in(tmp_path, both.log)
    after = forget(log_in(tmp_path, other.log, room="CCCCC"), pupil="Sam Lee")
    kept = ["Sam Roy", "Sam Fox", "walrus", "Sam tidied up", "Sam Roy led them", "sam rules"]
    assert found([*kept, "Sam Lee", "sam lee", "sam smells"], after) == kept


def test_a_pupil_is_followed_through_a_change_on_the_list_and_into_a_second_seat(tmp_path):
    first = guessing(class_of("7B", "Kit", "Sam Oldham"), "Kit", "Sam Oldham")
    first.admission.join(["Sam Oldham"], "again", guests=[0])
    first.admission.join(["Sam"], "someone else", guests=[0])
    second = guessing(class_of("7B", "Kit", "Sam Newby", "Lou"), "Kit", "Lou")
    second.guess(2, "oldham fell over")
    log_in(tmp_path, first.log)
    folder = log_in(tmp_path, second.log, room="CCCCC")
    summary = summary_of(folder, pupil="Sam Newby")
    assert "other names: Sam Oldham and Sam Oldham 2." in summary
    assert "unless you forget them too: Sam 2 in BCDFG" in summary
    after = forget(folder, pupil="Sam Newby")
    assert found(["Oldham", "oldham", "Newby", "Sam 2"], after) == ["Sam 2"]


def test_a_name_that_has_passed_to_another_pupil_means_that_pupil(tmp_path):
    log_in(tmp_path, guessing(class_of("7B", "Kit", "Sam"), "Kit", "Sam").log)
    later = guessing(class_of("7B", "Kit", "Samuel", "Sam"), "Kit", "Samuel")
    assert b"Samuel" in forget(log_in(tmp_path, later.log, room="CCCCC"), pupil="Sam")


def test_whoever_took_a_classmates_name_keeps_their_seat(tmp_path):
    group = guessing(CLASS, "Benedict", "Ottoline")
    group.guess(2, "walrus")
    group.teacher(FreeName(seat=2))
    [made_up] = group.room.lesson.roster.seats[2].names
    after = forget(log_in(tmp_path, group.log), pupil="Ottoline")
    assert found(["Ottoline", "walrus", made_up], after) == ["walrus", made_up]


@pytest.fixture
def two_classes(tmp_path):
    """As format 1 logged a change from 7B to 8C: Sam's seat passes to the other Sam."""
    group = guessing(class_of("7B", "Zed", "Sam"), "Zed", "Sam")
    group.guess(2, "walrus")
    group.teacher(Adjust(team=0, points=1, note="Seventh heaven"))
    group.control("end_game")
    for event in (
        events.ClassChosen(class_id="id-8C", name="8C"),
        events.Listed(pupil="8C-0", team=None, name="Sam"),
        events.Renamed(seat=1, pupils=[None], names=["Zed"]),
        events.Renamed(seat=2, pupils=["8C-0"], names=["Sam"]),
    ):
        group.room._journal.record(event)
    group.room.lesson.parts_played[2, "artist"] = 9
    group.start(bank="giraffe")
    group.guess(2, "narwhal")
    group.teacher(Adjust(team=0, points=1, note="Sam of the eighth"))
    group.control("end_lesson")
    return log_in(tmp_path, group.log)


@pytest.mark.parametrize(
    ("wish", "sam_of", "kept"),
    [
        ({"pupil": "Sam", "class_name": "7B"}, "8C", ["Zed", "Seventh", "narwhal", "eighth"]),
        ({"pupil": "Sam", "class_name": "8C"}, "7B", ["Zed", "walrus", "Seventh"]),
        ({"class_name": "7B"}, "8C", ["narwhal", "eighth"]),
    ],
)
def test_two_classes_in_one_stored_room_are_forgotten_apart(two_classes, wish, sam_of, kept):
    points = [row["points"] for row in rows_of(two_classes)]
    assert ("pupil" in wish) != ("its rounds stay" in summary_of(two_classes, **wish))
    after = forget(two_classes, **wish)
    assert found(["Zed", "walrus", "Seventh", "narwhal", "eighth"], after) == kept
    assert {row["class"] for row in rows_of(two_classes) if row["player"] == "Sam"} == {sam_of}
    assert [row["points"] for row in rows_of(two_classes)] == points
    verify_store(two_classes.evidence)


def test_the_plan_says_where_the_teachers_own_wording_keeps_the_name(tmp_path):
    library = replace(LIBRARY, banks={"giraffe": [Prompt(text="Ottoline's hat")]})
    folder = log_in(tmp_path, guessing(None, "Kit", "Lou", library=library).log)
    folder.prompts.mkdir()
    (folder.prompts / "ours.csv").write_text("prompt\ncat\nOttoline's hat\n")
    (folder.prompts / "others.csv").write_text("prompt\ncat\n")
    ClassStore(folder).save(None, "5B", [WrittenPupil(name="Ottoline")])
    (draft := tmp_path / "classes" / ".0123.partial").write_text("Ottoline")
    staged = log_in(tmp_path / ".4567.partial").path
    summary = summary_of(folder, pupil="Ottoline")
    assert "stays in a prompt, or a bank's name, in BCDFG" in summary
    assert ("ours.csv" in summary, "others.csv" in summary) == (True, False)
    forget(folder, pupil="Ottoline")
    assert (draft.exists(), staged.exists()) == (False, False)


def test_a_paused_class_is_disturbed_only_if_its_room_still_holds_the_name(folder):
    group = guessing(None, "Kit", "Lou")
    group.guess(2, "ottoline")
    group.control("pause")
    log_in(folder.path, group.log, room="CCCCC")
    group.next_turn()
    group.control("pause")
    log_in(folder.path, group.log, room="DDDDD")
    assert plan_forgetting(folder, Forgetting(pupil="Ottoline")).rooms == ["BCDFG", "CCCCC"]
    assert "unfinished round in CCCCC is played" in summary_of(folder, pupil="Ottoline")
    assert b"ottoline" not in forget(folder, pupil="Ottoline")


@pytest.mark.parametrize(
    ("move", "personal"),
    [
        ({"type": "answer", "number": 3}, []),
        ({"type": "guess", "text": "hat"}, ["hat"]),
        ({"type": "answer", "number": 3, "remark": "hat"}, ["hat"]),
        ({"type": "shout", "words": "hat"}, [{"type": "shout", "words": "hat"}]),
        (None, []),
    ],
)
def test_what_an_action_does_not_declare_harmless_is_personal(move, personal):
    assert personal_values(events.Played(round=1, seat=1, at_ms=0, facts={}, move=move)) == personal


def test_a_pseudonymous_export_holds_no_typed_text_but_prompts(folder):
    group = Class(1)
    group.admission.issue_pass(1)
    log_in(folder.path, group.log, room="CCCCC")
    pass_code = f'"code":"{group.room.lesson.roster.seats[1].readmit_pass}"'.encode()
    typed = ["horse", "okapi", "quagga", "shouted", "for shouting", "Tidy table", "5B", "giraffe"]
    named, disguised = every_export(folder), every_export(folder, pseudonyms=True)
    assert (pass_code in named, pass_code in disguised) == (True, False)
    recordings = [each.base64.encode() for each in whole_lesson().logged(events.Recorded)]
    for recording in recordings:  # Any two characters turn up in so much base64.
        disguised = disguised.replace(recording, b"")
    assert (found(typed, named), found(typed, disguised)) == (typed, ["giraffe"])
