"""Forgetting, in what the first release stored, through the command line and a real server."""

import csv
import io
import re

import pytest

from benchmarks.local_server import LocalServer
from tests.release.format_1_facts import ON_THE_SAME_DAY, OPEN_ROOM
from tests.release.wire import Wire
from tests.support.command_line import handplay


def forget(data_dir, *options):
    """Returns every byte that is left in the folder."""
    assert not handplay("forget", "--data-dir", data_dir, "--yes", *options).output
    return b"".join(file.read_bytes() for file in data_dir.rglob("*") if file.is_file())


def rows_of(data_dir):
    text = handplay("export", "--data-dir", data_dir).output.decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text, newline="")))


def rounds_replayed(data_dir):
    verified = handplay("verify", "--data-dir", data_dir).output
    return int(re.search(rb"Intact. Rounds replayed: (\d+)", verified)[1])


@pytest.mark.parametrize(("forgotten", "other"), [("7B", "8C"), ("8C", "7B")])
def test_namesakes_who_had_one_seat_in_turn_are_forgotten_apart(data_dir, forgotten, other):
    others = [r for r in rows_of(data_dir) if (r["player"], r["class"]) == ("Sam Lee", other)]
    forget(data_dir, "--pupil", "Sam Lee", "--class", forgotten)
    assert [row for row in rows_of(data_dir) if row["player"] == "Sam Lee"] == others
    assert "RVMFG" in {row["room"] for row in others}
    assert b"Sam Lee" not in forget(data_dir, "--pupil", "Sam Lee")
    assert rounds_replayed(data_dir)


def test_a_class_goes_without_the_rounds_of_the_next_in_its_room(data_dir):
    others = [row for row in rows_of(data_dir) if row["class"] == "8C"]
    forget(data_dir, "--class", "7B")
    rows = rows_of(data_dir)
    assert [row for row in rows if row["class"] == "8C"] == others
    left = {row["player"] for row in rows if row["class"] == "7B"}
    assert {name.split()[0] for name in left if name} == {"(erased"}


async def test_paused_own_pace_maths_keeps_a_classmates_answers(data_dir):
    assert b"Xavi" not in forget(data_dir, "--pupil", "Xavi Ruiz")
    replayed_before = rounds_replayed(data_dir)
    with LocalServer(data_dir, program=ON_THE_SAME_DAY) as server:
        async with Wire(server, OPEN_ROOM, type="teach", key=server.key) as teacher:
            await teacher.send(type="control", do="end_game")
            await teacher.view(lambda view: view["scene"]["phase"] == "podium")
    outcomes = [row["outcome"] for row in rows_of(data_dir) if row["room"] == OPEN_ROOM]
    assert outcomes.count("right") == 2
    assert rounds_replayed(data_dir) == replayed_before + 1
