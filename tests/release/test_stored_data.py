"""What the first release stored opens whole, through the command line and a real server."""

import io
import json
import re
import sys
from datetime import timedelta

import openpyxl
import pytest

from benchmarks.local_server import LocalServer
from tests.release.format_1_facts import FORMAT_1, ON_THE_SAME_DAY, OPEN_ROOM, ROOMS
from tests.release.wire import Wire, api
from tests.support.command_line import handplay
from tests.support.sockets import read_csv

EXPORTS = FORMAT_1 / "exports"
VERA_TOKEN, XAVI_TOKEN = "ko2TR_gBBP45OdJjacjUpYCO", "uRJMpF9JxTrR6SP4WM23HrKi"
IDS_IN_7B = {
    pupil["name"]: pupil["id"]
    for pupil in json.loads((FORMAT_1 / "data/classes/b4d39e68b1121044.json").read_bytes())[
        "pupils"
    ]
}


def exported(data_dir, format_name):
    return handplay("export", "--data-dir", data_dir, "--format", format_name).output


def json_lines(data):
    return [json.loads(line) for line in data.splitlines()]


def sheets(data):
    found = {}
    for sheet in openpyxl.load_workbook(io.BytesIO(data)):
        header, *rows = sheet.values
        found[sheet.title] = [dict(zip(header, row, strict=True)) for row in rows]
    return found


def put_right(row):
    """The release got two things wrong, and the same log must give the right values for them."""
    game = row.get("room"), str(row.get("game_number"))
    if game == ("RVMFG", "1"):  # It took the whole lesson for the class that was picked last.
        row = row | {"class": "7B"}
        if "pupil_id" in row:
            row["pupil_id"] = IDS_IN_7B[row["player"]]
    if game == ("RCNCW", "1") and "rounds" in row:  # It counted a void round as played.
        row = row | {"rounds": 1}
    return row


def assert_same_values(rows, released_rows):
    """New columns may have been added."""
    assert released_rows
    columns = released_rows[0].keys()
    assert [{column: row[column] for column in columns} for row in rows] == [
        put_right(row) for row in released_rows
    ]


def assert_same_rounds(data):
    rows, released = read_csv(data), read_csv((EXPORTS / "rounds.csv").read_bytes())
    assert_same_values(rows, released)
    assert list(rows[0])[: len(released[0])] == list(released[0])


def test_the_csv_has_the_same_values_in_the_same_columns(data_dir):
    assert_same_rounds(exported(data_dir, "csv"))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no TZ variable")
def test_the_workbook_has_the_same_values_in_local_time(data_dir, monkeypatch):
    monkeypatch.setenv("TZ", "JST-9")
    now = sheets(exported(data_dir, "xlsx"))
    for name, released in sheets((EXPORTS / "workbook.xlsx").read_bytes()).items():
        for row in released:
            if "time" in row:
                row["time"] += timedelta(hours=9)
        assert_same_values(now[name], released)


@pytest.mark.parametrize(
    ("format_name", "file"), [("drawings", "drawings.ndjson"), ("throws", "throws.jsonl")]
)
def test_drawings_and_throws_have_the_same_values(data_dir, format_name, file):
    released = json_lines((EXPORTS / file).read_bytes())
    assert_same_values(json_lines(exported(data_dir, format_name)), released)


def test_the_log_is_exported_record_for_record(data_dir):
    released = json_lines((EXPORTS / "log.jsonl").read_bytes())
    assert json_lines(exported(data_dir, "jsonl")) == released


def test_every_lesson_has_its_report_and_the_erased_pupil_is_in_none(data_dir):
    report = exported(data_dir, "html").decode()
    assert all(room in report for room in ROOMS if room != OPEN_ROOM)
    assert "<title>meander</title>" in report
    assert "Wilhelmina" not in report


def test_the_folder_and_its_exported_log_verify(data_dir):
    found = handplay("verify", "--data-dir", data_dir).output.decode()
    of_export = handplay("verify", EXPORTS / "log.jsonl").output.decode()
    assert sorted(of_export.splitlines()) == sorted(found.splitlines())
    heads = json_lines((EXPORTS / "log.jsonl").read_bytes())[0]["heads"]
    assert all(
        f"{room}  {count} events  head {head}" in found for room, (count, head) in heads.items()
    )
    counts = re.search(r"Intact. Rounds replayed: (\d+). Not replayable: (\d+).*: (\d+)", found)
    replayed, not_replayed, erased = map(int, counts.groups())
    assert replayed > 0
    assert (replayed + not_replayed, erased) == (25, 9)


def test_the_backup_restores_whole(tmp_path):
    new = tmp_path / "new"
    assert not handplay("restore", FORMAT_1 / "backup.zip", "--data-dir", new).output
    assert_same_rounds(exported(new, "csv"))
    for file in (FORMAT_1 / "data").glob("*/*"):
        assert (new / file.parent.name / file.name).read_bytes() == file.read_bytes()


async def test_a_server_has_the_lists_and_lessons_and_the_open_one_goes_on(data_dir):
    with LocalServer(data_dir, program=ON_THE_SAME_DAY) as server:
        classes = api(server, "lists/classes").json()
        assert [(each["name"], each["size"]) for each in classes] == [("7B", 14), ("8C", 3)]
        rivers = api(server, "lists/banks/Rivers").json()["rows"]
        assert (len(rivers), rivers[3]["prompt"]) == (6, "crème bridge")
        assert {room["code"] for room in api(server, "rooms").json()} == {*ROOMS}
        assert_same_rounds(api(server, "export/csv").content)
        for room in ROOMS:
            api(server, f"history/{room}")

        async with (
            Wire(server, OPEN_ROOM, type="teach", key=server.key) as teacher,
            Wire(server, OPEN_ROOM, type="resume", token=VERA_TOKEN) as vera,
            Wire(server, OPEN_ROOM, type="resume", token=XAVI_TOKEN) as xavi,
        ):
            await teacher.send(type="control", do="resume")
            for pupil, marks, total in ((vera, [True, True], 150), (xavi, [False], 0)):
                mine = (await pupil.view(lambda view: not view["scene"]["pause"]))["stage"]["mine"]
                assert (mine["marks"], mine["total"]) == (marks, total)
            await vera.view(lambda view: view["stage"]["mine"]["state"] == "trying")
            answer = {"type": "answer", "problem": 3, "number": 9}
            await vera.send(type="act", round=1, action=answer)
            await vera.view(lambda view: view["stage"]["mine"]["total"] == 250)
            await teacher.send(type="control", do="end_game")
            await teacher.view(lambda view: view["scene"]["phase"] == "podium")
        rows = read_csv(api(server, f"rooms/{OPEN_ROOM}/log.csv").content)
        assert [row["points"] for row in rows if row["player"] == "Vera Holm"] == [
            "100",
            "50",
            "100",
        ]
    assert "Traceback" not in server.log.read_text()
    assert b"Intact" in handplay("verify", "--data-dir", data_dir).output
