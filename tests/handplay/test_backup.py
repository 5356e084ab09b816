from contextlib import closing
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest

from game_rules.errors import UserError
from game_rules.lesson.class_list import WrittenPupil
from server.backups.backup import back_up, restore
from server.data_folder import DataFolder
from server.lists.classes import ClassStore
from server.log.store import Batch, Store, timestamp
from server.log.verify import verify_store
from server.microbit.radio_file import read_radio
from tests.support.command_line import handplay
from tests.support.rooms import Class
from tests.support.whole_lesson import log_in


def test_a_backup_taken_while_the_log_is_being_written_restores_whole(tmp_path):
    folder, new = log_in(tmp_path / "data"), DataFolder(tmp_path / "new")
    ClassStore(folder).save(None, "5B", [WrittenPupil(name="Zoë")])
    folder.prompts.mkdir()
    (folder.prompts / "rivers.csv").write_text("delta\n")
    with folder.hold(), closing(Store.writing(folder.evidence)) as store:
        store.append([Batch("CCCCC", timestamp(), Class(1).log)])  # Still in the WAL alone.
        name = handplay("backup", "--data-dir", folder.path, cwd=tmp_path).output.decode().strip()
    backup = tmp_path / name
    with ZipFile(backup) as zipped:
        assert "teacher.key" not in zipped.namelist()

    assert not handplay("restore", backup, "--data-dir", new.path).output
    old_key, new_key = folder.teacher_key(), new.teacher_key()
    assert old_key != new_key
    assert read_radio(folder) == read_radio(new)
    assert verify_store(new.evidence) == verify_store(folder.evidence)
    assert ClassStore(new).all() == ClassStore(folder).all()
    assert (new.prompts / "rivers.csv").read_text() == "delta\n"
    assert not [each for each in (backup, *new.path.rglob("*")) if each.stat().st_mode & 0o077]
    with pytest.raises(UserError, match="already has evidence"):
        restore(backup, new)


def test_a_broken_backup_restores_nothing_and_a_stray_file_is_left_out(tmp_path):
    backup, new = tmp_path / "backup.zip", DataFolder(tmp_path / "deep" / "new")
    back_up(log_in(tmp_path / "data"), backup)
    whole = backup.read_bytes()
    flags = whole.rindex(b"PK\x01\x02") + 8
    with_password = whole[:flags] + b"\x01" + whole[flags + 1 :]
    for broken in (b"", with_password, whole[:-100], whole[:500] + bytes(100) + whole[600:]):
        backup.write_bytes(broken)
        with pytest.raises(UserError, match="not a whole backup"):
            restore(backup, new)
        assert not new.evidence.exists()

    backup.write_bytes(whole)
    with ZipFile(backup, "a") as zipped:
        zipped.writestr("prompts/../../stray", "")
    assert restore(backup, new) == (1, False, [], None)
    assert not list(tmp_path.rglob("stray"))


@pytest.mark.parametrize(
    ("size", "method"), [(0, ZIP_DEFLATED), (80_000_000, ZIP_DEFLATED), (1_000, ZIP_BZIP2)]
)
def test_a_zip_with_an_empty_log_or_one_that_could_fill_the_disk_is_refused(tmp_path, size, method):
    with ZipFile(tmp_path / "odd.zip", "w", method) as zipped:
        zipped.writestr("evidence.sqlite3", bytes(size))
    with pytest.raises(UserError, match="not a whole backup"):
        restore(tmp_path / "odd.zip", DataFolder(tmp_path / "new"))


def test_a_stick_that_is_not_there_gets_no_backup(tmp_path):
    backup = ("backup", "--data-dir", log_in(tmp_path / "data").path, "-o", "stick/")
    assert "no folder stick" in handplay(*backup, cwd=tmp_path).mistake
    assert not (tmp_path / "stick").exists()


def test_restoring_under_a_running_server_says_to_stop_it(tmp_path):
    folder = DataFolder(tmp_path)
    with folder.hold():
        folder.announce("http://127.0.0.1:1", "http://127.0.0.1:1")
        with pytest.raises(UserError, match="stop it first"):
            restore(tmp_path / "backup.zip", DataFolder(tmp_path))
