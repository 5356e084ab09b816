import sqlite3
from contextlib import closing

import pytest

from game_rules.errors import UserError
from server.exports.export import export
from server.log import schema
from server.log.store import Store
from server.log.verify import verify_store
from tests.support.sockets import read_csv
from tests.support.whole_lesson import log_in


def version_of(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


def rows_of(path):
    return read_csv(b"".join(export(path, "csv")))


def test_an_older_file_is_upgraded_a_whole_step_at_a_time(folder, monkeypatch):
    before, present = rows_of(folder.evidence), len(schema.STEPS)
    steps = [*schema.STEPS, "CREATE TABLE one (x)", "DELETE FROM events; NOT SQL"]
    monkeypatch.setattr(schema, "STEPS", steps)
    with pytest.raises(UserError, match="syntax error"):
        rows_of(folder.evidence)
    assert version_of(folder.evidence) == present + 1
    steps[-1] = "CREATE TABLE two (x)"
    assert rows_of(folder.evidence) == before
    assert version_of(folder.evidence) == present + 2


def make_newer(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")


def make_foreign(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 0")


def cut_short(path):
    path.write_bytes(path.read_bytes()[:20_000])


def scramble_tables(path):
    data = path.read_bytes()
    path.write_bytes(data[:4096] + b"\xff" * (len(data) - 4096))


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (make_newer, "newer Handplay"),
        (make_foreign, "another program's"),
        (cut_short, "malformed"),
        (scramble_tables, "damaged"),
    ],
)
def test_a_file_that_cannot_be_used_is_named_and_left_as_it_was(folder, harm, cause):
    harm(folder.evidence)
    content = folder.evidence.read_bytes()
    for use in (Store.writing, rows_of, verify_store):
        with pytest.raises(UserError, match=f"evidence.sqlite3.*{cause}"):
            use(folder.evidence)
    assert folder.evidence.read_bytes() == content


def test_with_no_landmarks_the_ink_is_kept_and_every_round_still_replays(tmp_path):
    with closing(Store.writing(tmp_path / "evidence.sqlite3")) as store:
        store.set_flag("no_landmarks", True)
    path = log_in(tmp_path).evidence
    assert not b"".join(export(path, "throws"))
    assert b"".join(export(path, "drawings"))
    assert verify_store(path).replayed == 5


def test_moving_a_damaged_file_aside_starts_afresh_even_if_its_wal_stays(folder):
    wal = folder.evidence.with_suffix(".sqlite3-wal")
    with closing(Store.writing(folder.evidence)) as store:
        store.set_flag("no_landmarks", True)
        left_by_a_crash = wal.read_bytes()
    folder.evidence.unlink()
    wal.write_bytes(left_by_a_crash)
    with closing(Store.writing(folder.evidence)) as store:
        assert not store.heads()
        assert not store.flag("no_landmarks")
