"""`handplay teachers` and the commands about data, with the server down."""

import shutil
from contextlib import closing
from functools import partial
from zipfile import ZipFile

import pytest

from game_rules.errors import UserError
from game_rules.lesson.class_list import WrittenPupil
from server.backups.backup import back_up, restore
from server.backups.rescue import rescue
from server.data_folder import DataFolder
from server.lists.classes import ClassStore
from server.log.store import Store
from server.log.verify import verify_store
from server.teachers.hand_over import hand_over
from server.teachers.staff import Staff, hash_of
from tests.release.format_1_facts import FORMAT_1
from tests.support.command_line import in_process
from tests.support.rooms import Class
from tests.support.teachers import key_in
from tests.support.whole_lesson import every_byte, log_in


@pytest.fixture
def folder(tmp_path):
    return DataFolder(tmp_path / "data")


@pytest.fixture
def run(folder):
    return lambda *arguments: in_process(*arguments, "--data-dir", folder.path)


@pytest.fixture
def hers(folder, run):
    """Ms Lee's folder. She and the owner have each taught Zoë Adams."""
    log_in(folder.path)
    run("teachers", "add", "Ms Lee")
    return log_in(Staff(folder).named("Ms Lee").folder.path, room="LLLLL")


def test_a_link_is_printed_once_at_the_servers_last_address_and_kept_as_a_hash(folder, run):
    with folder.hold():
        folder.announce("http://localhost:1", "https://school.example/games")
    link = run("teachers", "add", "Ms Lee").stdout
    assert link == f"https://school.example/games/teacher#key={key_in(link)}\n"
    assert key_in(link).encode() not in every_byte(folder)
    assert Staff(folder).named("ms lee").record.key_hash == hash_of(key_in(link))

    run("teachers", "add", "Mr Roy")
    run("teachers", "remove", "Ms Lee")
    listed = run("teachers", "list")
    assert (listed.stdout, "Ms Lee" in listed.stderr) == ("Mr Roy\n", True)
    assert key_in(run("teachers", "reset", "Ms Lee").stdout) != key_in(link)
    assert run("teachers", "list").stdout == "Mr Roy\nMs Lee\n"


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        (["add", " MS LEE"], "already a teacher"),
        (["add", "Owner"], "already a teacher"),
        (["add", " "], "1 to 40"),
        (["add", "x" * 41], "1 to 40"),
        (["reset", "Nobody"], "No teacher is called"),
        (["reset", "owner"], "cannot be reset"),
        (["remove", "owner", "--erase", "-y"], "cannot be reset or removed"),
        (["remove", "Ms Lee", "--hand-over-to", "", "-y"], "No teacher is called"),
        (["remove", "Ms Lee", "--hand-over-to", "Ms Lee", "-y"], "who is staying"),
        (["remove", "Ms Lee", "--hand-over-to", "owner", "--erase"], "choose one"),
    ],
)
def test_a_mistake_changes_nothing(folder, run, arguments, problem):
    run("teachers", "add", "Ms Lee")
    (before,) = Staff(folder).others()
    with pytest.raises(UserError, match=problem):
        run("teachers", *arguments)
    assert [each.record for each in Staff(folder).others()] == [before.record]


def test_a_hand_over_keeps_every_lesson_checkable_and_can_be_repeated(folder, run):
    log_in(folder.path, room="LLLLL", day="2099-01-01")
    run("teachers", "add", "Ms Lee")
    staff = Staff(folder)
    lee = staff.named("Ms Lee")
    shutil.copytree(FORMAT_1 / "data", lee.folder.path, dirs_exist_ok=True)
    before, classes = verify_store(lee.folder.evidence), ClassStore(lee.folder).all()
    assert run("teachers", "remove", "Ms Lee", "--hand-over-to", "owner").exit_code == 1
    hand_over(lee, staff.owner, cut_short := Store.writing(folder.evidence))
    cut_short.close()

    run("teachers", "remove", "Ms Lee", "--hand-over-to", "owner", "--yes")
    assert not lee.folder.path.exists()
    assert {*verify_store(folder.evidence).heads} == {*before.heads, "LLLLL"}
    with Store.reading(folder.evidence) as store:
        assert [*store.heads()][-1] == "LLLLL"
        assert not any(map(store.is_open, store.heads()))
        for room, head in before.heads.items():
            assert [*store.records(room)][head.events - 1].hash == head.hash
    assert ClassStore(folder).all() == classes
    assert [each.name for each in folder.prompts.glob("Rivers*")] == ["Rivers.csv"]


def test_a_hand_over_that_was_cut_short_leaves_no_lesson_open_to_grow_apart(folder, run, hers):
    log_in(hers.path, Class(1).log, room="MMMMM")
    with closing(Store.writing(folder.evidence)) as heirs_log:
        hand_over(Staff(folder).named("Ms Lee"), Staff(folder).owner, heirs_log)
    assert verify_store(hers.evidence).heads.items() < verify_store(folder.evidence).heads.items()

    hers.evidence.unlink()  # The erasing that follows was cut short too.
    run("teachers", "remove", "Ms Lee", "--hand-over-to", "owner", "--yes")
    assert not hers.path.exists()


def test_a_repeated_hand_over_neither_undoes_the_heirs_edit_nor_doubles_a_class(folder, hers):
    kept = ClassStore(hers).save(None, "5B", [WrittenPupil(name="Zoë")])
    again = partial(hand_over, Staff(folder).named("Ms Lee"), Staff(folder).owner)
    with closing(Store.writing(folder.evidence)) as heirs_log:
        again(heirs_log)
        ClassStore(folder).save(kept.id, "5B", [WrittenPupil(name="Ben")])
        again(heirs_log)
        again(heirs_log)
    classes = {each.name: each.pupils[0].name for each in ClassStore(folder).all()}
    assert classes == {"5B": "Ben", "5B (2)": "Zoë"}


def test_nothing_is_handed_over_into_a_damaged_log(folder, hers):
    with closing(Store.writing(folder.evidence)) as heirs_log:
        folder.evidence.write_bytes(folder.evidence.read_bytes().replace(b"okapi", b"OKAPI"))
        with pytest.raises(UserError, match="damaged"):
            hand_over(Staff(folder).named("Ms Lee"), Staff(folder).owner, heirs_log)


def test_two_lessons_with_one_code_stop_a_hand_over_and_both_stay(folder, run, hers):
    log_in(folder.path, Class(1).log, room="LLLLL")
    with pytest.raises(UserError, match="Both logs have a lesson LLLLL"):
        run("teachers", "remove", "Ms Lee", "--hand-over-to", "owner", "--yes")
    assert verify_store(hers.evidence).replayed


def test_export_takes_one_teachers_lessons_and_verify_checks_everyones(run, hers):
    def rooms(*arguments):
        return [room for room in ("BCDFG", "LLLLL") if room in run(*arguments).stdout]

    assert rooms("export") == ["BCDFG"]
    assert rooms("export", "--teacher", "Ms Lee") == rooms("export", "--room", "lllll") == ["LLLLL"]
    assert rooms("verify") == ["BCDFG", "LLLLL"]


def test_forgetting_asks_whose_pupil_is_meant_and_can_reach_every_teacher(folder, run, hers):
    run("teachers", "add", "Mr Roy")
    forget = ("forget", "--pupil", "Zoë Adams", "--yes")
    with pytest.raises(UserError, match="--all-teachers"):
        run(*forget)
    (hers.shared / "prompts").mkdir(parents=True)
    (shared := hers.shared / "prompts/Names.csv").write_text("Adams family\n")
    assert "Names.csv" in run(*forget, "--all-teachers").stderr
    shared.unlink()
    assert b"Adams" not in every_byte(folder)
    run("forget", "--room", "LLLLL", "--yes")
    assert not verify_store(hers.evidence).heads


def test_keeping_no_landmarks_holds_for_teachers_added_before_and_after(run, hers):
    run("landmarks", "--no-keep")
    run("teachers", "add", "Mr Roy")
    assert run("landmarks").stdout.count("not kept") == 3


def test_a_backup_restores_every_teacher_but_no_link(tmp_path, folder, hers):
    ClassStore(hers).save(None, "5B", [WrittenPupil(name="Zoë")])
    (hers.shared / "prompts").mkdir(parents=True)
    (hers.shared / "prompts/Rivers.csv").write_text("delta\n")
    back_up(folder, backup := tmp_path / "backup.zip")
    with ZipFile(backup, "a") as zipped:
        zipped.writestr(f"teachers/{hers.path.name}/prompts/../../../stray", "")

    new = DataFolder(tmp_path / "new")
    assert restore(backup, new).lessons == 2
    (lee,) = Staff(new).others()
    assert (lee.name, lee.record.key_hash) == ("Ms Lee", "")
    assert verify_store(lee.folder.evidence) == verify_store(hers.evidence)
    assert ClassStore(lee.folder).all() == ClassStore(hers).all()
    assert (lee.folder.shared / "prompts/Rivers.csv").read_text() == "delta\n"
    assert not [each for each in new.path.rglob("*") if each.stat().st_mode & 0o077]
    assert not [*tmp_path.rglob("stray")]


@pytest.mark.parametrize(("harm", "her_lessons"), [("text", 1), ("header", 0), ("missing", 0)])
def test_a_backup_saves_all_that_is_sound_and_says_whose_data_is_not(
    tmp_path, run, hers, harm, her_lessons
):
    sound = hers.evidence.read_bytes()
    hers.evidence.unlink()
    if spoilt := {"text": sound.replace(b"okapi", b"OKAPI"), "header": b"?" * 4096}.get(harm):
        hers.evidence.write_bytes(spoilt)
    kept = ClassStore(hers).save(None, "5B", [WrittenPupil(name="Zoë")])
    (hers.path / "classes/torn.json").write_text("{")
    (older := tmp_path / "handplay-backup-2001-01-01-000000.zip").touch()
    with pytest.raises(UserError, match=r"only what is sound.*Ms Lee: .*torn.json.*Ms Lee: "):
        run("backup", "-o", tmp_path, "--keep", 1)
    (backup,) = {*tmp_path.glob("*.zip")} - {older}
    assert older.exists()

    said = in_process("restore", backup, "--data-dir", tmp_path / "new").stderr
    assert f"Lessons: {1 + her_lessons}." in said
    assert "damaged when it was made. Ms Lee: " in said
    assert ClassStore(Staff(DataFolder(tmp_path / "new")).named("Ms Lee").folder).all() == [kept]


def test_damage_to_a_teachers_log_is_named_and_rescued(tmp_path, folder, hers):
    sound = hers.evidence.read_bytes()
    hers.evidence.write_bytes(sound.replace(b"okapi", b"OKAPI"))
    with pytest.raises(UserError, match=r"Ms Lee: .* damaged"):
        back_up(folder, tmp_path / "backup.zip")
    assert rescue(folder, tmp_path / "aside").log.incomplete == ["LLLLL of 2026-09-01 (Ms Lee)"]
    back_up(folder, tmp_path / "backup.zip")


def test_a_link_can_be_revoked_while_the_owners_log_is_damaged(folder, run, hers):
    folder.evidence.write_bytes(b"?" * 4096)
    run("teachers", "remove", "Ms Lee")
    assert Staff(folder).named("Ms Lee").record.removed


def test_a_restore_that_follows_a_failed_one_brings_back_the_radio_settings(tmp_path, folder, hers):
    back_up(folder, backup := tmp_path / "backup.zip")
    (torn := tmp_path / "torn.zip").write_bytes(backup.read_bytes()[:100])
    new = DataFolder(tmp_path / "new")
    with pytest.raises(UserError, match="not a whole backup"):
        restore(torn, new)
    assert restore(backup, new).same_radio


def test_a_damaged_record_lets_nobody_in_and_hides_no_data(folder, run, hers):
    (hers.path / "teacher.json").write_bytes(bytes(40))
    assert run("teachers", "list").stdout == f"{hers.path.name}\tno link\n"


def test_only_the_oldest_dated_backups_are_deleted_and_never_the_new_one(tmp_path, run, hers):
    old = [f"handplay-backup-{year}-01-01-000000.zip" for year in (2001, 2098, 2099)]
    for name in (*old, "handplay-backup-mine.zip"):
        (tmp_path / name).touch()
    new = run("backup", "-o", tmp_path, "--keep", 2).stdout.strip()
    assert {str(each) for each in tmp_path.glob("*.zip")} == {
        new,
        str(tmp_path / old[-1]),
        str(tmp_path / "handplay-backup-mine.zip"),
    }
