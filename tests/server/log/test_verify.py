import os
import sqlite3
import tracemalloc
from contextlib import closing

import pytest

from game_rules.errors import UserError
from game_rules.lesson import events
from server.exports.export import export
from server.log.verify import verify_file, verify_store
from tests.support.rooms import Class


@pytest.fixture
def group():
    """Events 2 and 3 seat the pupils, 7 is the guess, and 9 is the outcome."""
    group = Class(2)
    group.start(bank="giraffe")
    group.guess(group.guessers[0])
    return group


def tamper(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        assert db.execute(statement).rowcount


@pytest.mark.parametrize(
    ("statement", "fault"),
    [
        ("UPDATE events SET event = replace(event, '200', '900') WHERE seq = 9", "9 .* altered"),
        ("UPDATE events SET time = '2020' WHERE seq = 4", "4 .* altered"),
        ("UPDATE events SET event = '{' WHERE seq = 4", "4 .* not JSON"),
        ("UPDATE personal SET content = replace(content, 'Pupil', 'Other')", "2 .* altered"),
        ("DELETE FROM events WHERE seq = 6", "6 .* missing"),
        ("DELETE FROM events WHERE seq > 6", "7 .* missing"),
        ("DELETE FROM events", "1 .* missing"),
        ("DELETE FROM rooms", "1 .* after the room's recorded end"),
    ],
)
def test_the_first_bad_event_is_named(saved, group, statement, fault):
    path = saved(group)
    assert verify_store(path).replayed == 1
    tamper(path, statement)
    with pytest.raises(UserError, match=f"^Event {fault}"):
        verify_store(path)


def test_replay_catches_a_forged_outcome_in_a_chain_that_was_hashed_again(saved, group):
    group.log[-1] = group.result.model_copy(update={"team_points": {0: 999, 1: 200}})
    with pytest.raises(UserError, match="not what the round's inputs give"):
        verify_store(saved(group))


def test_erasing_personal_data_leaves_the_chain_checkable_and_no_name_behind(saved, group):
    path = saved(group)
    tamper(path, "DELETE FROM personal")
    findings = verify_store(path)
    assert (findings.replayed, findings.not_replayed, findings.erased) == (0, 1, 4)
    assert b"Pupil" not in b"".join([*export(path, "jsonl", None), *export(path, "csv", None)])


@pytest.mark.parametrize(("points", "replayed"), [(200, 1), (199, 0)])
def test_a_round_from_other_rules_is_replayed_if_it_goes_the_same_way(
    saved, group, points, replayed
):
    (started,) = group.logged(events.RoundStarted)
    group.log[group.log.index(started)] = started.model_copy(update={"rules_version": 0})
    group.log[-1] = group.result.model_copy(update={"team_points": {0: points, 1: 200}})
    findings = verify_store(saved(group))
    assert (findings.replayed, findings.not_replayed) == (replayed, 1 - replayed)


@pytest.mark.parametrize(
    ("edit", "fault"),
    [
        (lambda data: data.replace(b'"points":200', b'"points":900'), "Event 7 .* altered"),
        (lambda data: data[: data.rindex(b"\n", 0, -1)], "Event 9 .* missing"),
        (lambda data: data[:-20], "Line 10"),
        (lambda data: b"room,round\n", "not a Handplay log"),
        (lambda data: b"", "not a Handplay log"),
        (lambda data: b"[" * 100_000, "not a Handplay log"),
        (lambda data: data + b'{"event":{"a":' + b"[" * 100_000, "Line 11"),
        (lambda data: data + b"\n" * 100_000, "Line 1011"),
    ],
)
def test_an_export_verifies_elsewhere_until_it_is_edited(saved, group, tmp_path, edit, fault):
    path, file = saved(group), tmp_path / "log.jsonl"
    data = b"".join(export(path, "jsonl", None))
    file.write_bytes(b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n\r\n"))
    assert verify_file(file) == verify_store(path)
    file.write_bytes(edit(data))
    with pytest.raises(UserError, match=fault):
        verify_file(file)


def test_a_huge_line_is_refused_without_being_read(saved, group, tmp_path):
    data, file = b"".join(export(saved(group), "jsonl", None)), tmp_path / "log.jsonl"
    for start, fault in ((b"", "not a Handplay log"), (data, "Line 11")):
        file.write_bytes(start)
        os.truncate(file, 200_000_000)
        tracemalloc.start()
        with pytest.raises(UserError, match=fault):
            verify_file(file)
        _, most_bytes = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert most_bytes < 60_000_000
