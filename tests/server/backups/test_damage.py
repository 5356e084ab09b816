"""Real harm to a real log of seven lessons: it is found and named, and the rest is saved."""

import os
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import PureWindowsPath
from zipfile import ZipFile

import pytest

from benchmarks.local_server import HANDPLAY
from game_rules.errors import UserError
from server.backups.backup import back_up
from server.backups.rescue import rescue
from server.data_folder import DataFolder
from server.log.database import open_to_write, uri_of, wal_of
from server.log.store import Batch, Store, timestamp
from server.log.verify import verify_store
from tests.release.format_1_facts import FORMAT_1, ROOMS
from tests.support.command_line import handplay
from tests.support.rooms import Class

PAGE = 4096
SOUND = (FORMAT_1 / "data" / "evidence.sqlite3").read_bytes()
IN_THE_KNOCKOUT = b'"format":"bracket"'


@pytest.fixture
def folder(tmp_path):
    return DataFolder(shutil.copytree(FORMAT_1 / "data", tmp_path / "data"))


def zeroed(page):
    return SOUND[: page * PAGE] + bytes(PAGE) + SOUND[(page + 1) * PAGE :]


def with_the_knockout_harmed():
    return zeroed(SOUND.rindex(IN_THE_KNOCKOUT) // PAGE)


def lessons_of(folder):
    with Store.reading(folder.evidence) as store:
        return {room: (store.is_open(room), [*store.records(room)]) for room in store.heads()}


def rescued(folder, aside):
    """Whatever is not reported lost or incomplete is exactly as it was."""
    log = rescue(folder, aside).log
    verify_store(folder.evidence)
    now = lessons_of(folder)
    assert len(now) == log.saved
    assert not any(each[:5] in now for each in log.lost)
    incomplete = {each[:5] for each in log.incomplete}
    return log, {room: lesson for room, lesson in now.items() if room not in incomplete}


def test_whichever_page_is_zeroed_it_is_found_and_the_other_lessons_are_saved(folder, tmp_path):
    before = lessons_of(folder)
    with closing(sqlite3.connect(folder.evidence)) as db:
        roots = dict(db.execute("SELECT name, rootpage - 1 FROM sqlite_master"))
    for page in range(len(SOUND) // PAGE):
        folder.evidence.write_bytes(harmed := zeroed(page))
        for use in (Store.writing, verify_store, lambda _: back_up(folder, tmp_path / "b.zip")):
            with pytest.raises(UserError, match=r"damaged.*handplay rescue") as refusal:
                use(folder.evidence)

        log, whole = rescued(folder, aside := tmp_path / f"aside {page}")
        assert (aside / folder.evidence.name).read_bytes() == harmed
        assert whole == {room: before[room] for room in whole}, page
        if page != roots["events"]:
            assert all(lesson[:5] in str(refusal.value) for lesson in log.lost + log.incomplete)
        assert page == 0 or log.saved + len(log.lost) == len(ROOMS), page
        if page in (roots["rooms"], roots["events_by_type"], roots["sqlite_autoindex_events_1"]):
            assert [*whole.items()] == [*before.items()]
        elif page not in (0, roots["events"]):
            assert log.saved, page
    assert not (tmp_path / "b.zip").exists()


def test_a_log_that_is_cut_short_keeps_the_lessons_that_had_ended(folder, tmp_path):
    before = lessons_of(folder)
    with closing(Store.writing(folder.evidence)) as store:
        store.append([Batch("CCCCC", timestamp(), Class(100).log)])
    os.truncate(folder.evidence, folder.evidence.stat().st_size - PAGE - 100)
    with pytest.raises(UserError, match="damaged"):
        verify_store(folder.evidence)
    assert rescued(folder, tmp_path / "aside")[1] == before


@pytest.mark.parametrize("spoilt", [b"Umaimo", b"Umaim\xff"])
def test_one_changed_letter_of_a_name_costs_only_that_name(folder, tmp_path, spoilt):
    folder.evidence.write_bytes(SOUND.replace(b"Umaima", spoilt))
    with pytest.raises(UserError, match="damaged, in lesson TZKKN of 2027-01-0"):
        Store.writing(folder.evidence)
    log, whole = rescued(folder, tmp_path / "aside")
    assert (log.saved, {*ROOMS} - {*whole}) == (len(ROOMS), {"TZKKN"})
    assert b"Umaim" not in folder.evidence.read_bytes()


def test_from_a_refused_start_to_a_sound_folder_by_the_command_line(folder, tmp_path):
    data = ("--data-dir", folder.path)
    assert not handplay("rescue", *data).output
    assert folder.evidence.read_bytes() == SOUND
    folder.evidence.write_bytes(with_the_knockout_harmed())
    (folder.path / "classes" / "a3af426d1cec197e.json").write_bytes(bytes(335))
    serve = ("serve", "--no-browser", "--host", "127.0.0.1", "--port", 0, "--https-port", 0)
    for command in (serve, ("verify",), ("landmarks", "--no-keep")):
        assert "RBCFM" in handplay(*command, *data).mistake
    assert "damaged, in lesson RBCFM" in handplay("export", "--room", "RBCFM", *data).mistake
    assert "197e.json is damaged" in handplay("backup", *data, cwd=tmp_path).mistake
    assert folder.evidence.read_bytes() == with_the_knockout_harmed()

    told = handplay("rescue", *data).process.stderr.decode()
    assert "Lost: lesson RBCFM of 2027-01-0" in told
    assert "Lost: class list a3af" in told
    (aside,) = tmp_path.glob("data-damaged-*")
    assert str(aside) in told
    assert (aside / "classes" / "a3af426d1cec197e.json").exists()
    assert b"TZKKN" in handplay("export", *data).output
    assert handplay("backup", *data, cwd=tmp_path).output


def test_a_backup_of_a_damaged_log_is_not_restored_but_can_be_rescued(tmp_path):
    backup, new = tmp_path / "backup.zip", DataFolder(tmp_path / "new")
    with ZipFile(backup, "w") as zipped:
        zipped.writestr(new.evidence.name, with_the_knockout_harmed())
    refusal = handplay("restore", backup, "--data-dir", new.path).mistake
    assert "backup.zip is damaged, in lesson" in refusal
    assert "RBCFM" in refusal
    assert not new.evidence.exists()
    assert not handplay("rescue", backup, "--data-dir", new.path).output
    assert {"TZKKN", "RBCFM"} & {*verify_store(new.evidence).heads} == {"TZKKN"}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no read-only folders")
@pytest.mark.parametrize("after_a_crash", [False, True])
def test_a_read_only_folder_is_read_and_is_not_called_damaged(folder, tmp_path, after_a_crash):
    stick = tmp_path / "stick"
    if after_a_crash:
        with closing(Store.writing(folder.evidence)) as store:
            store.append([Batch("CCCCC", timestamp(), Class(1).log)])
            wal = wal_of(folder.evidence).read_bytes()
        folder.evidence.write_bytes(SOUND)
        wal_of(folder.evidence).write_bytes(wal)
    shutil.copytree(folder.path, stick)
    for path in (*stick.rglob("*"), stick):
        path.chmod(0o500)
    # Root is stopped by no permission until it gives up that privilege.
    program = (
        ("setpriv", "--bounding-set=-dac_override", *HANDPLAY) if not os.geteuid() else HANDPLAY
    )

    def run(*command):
        return handplay(*command, "--data-dir", stick, program=program, cwd=tmp_path)

    assert (b"CCCCC" in run("verify").output) == after_a_crash
    assert run("backup").output
    assert "Permission denied" in run("rescue").mistake
    assert "writable" in run("landmarks", "--no-keep").mistake or after_a_crash
    assert not [*stick.glob("*-shm")]


def test_sqlite_takes_the_address_of_a_network_share(tmp_path):
    share = uri_of(PureWindowsPath(r"\\school\staff\Ms Ó #1\log"))
    assert share == "file:////school/staff/Ms%20%C3%93%20%231/log"
    assert uri_of(PureWindowsPath(r"C:\data\log")) == "file:///C:/data/log"
    (odd := tmp_path / "Ms Ó #1 %20").touch()
    with closing(open_to_write(odd)) as db:
        assert db.execute("PRAGMA fullfsync").fetchone() == (1,)
