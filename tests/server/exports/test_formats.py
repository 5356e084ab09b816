import io
import json
import re
import shutil
import subprocess
from collections import Counter
from datetime import date, datetime
from html import unescape
from pathlib import Path
from zipfile import ZipFile

import openpyxl
import pytest

from game_rules.errors import UserError
from game_rules.lesson.roster import TEAM_NAMES
from lab.throws.clips import read_clips
from server.exports.export import FORMATS, ExportRequest, export
from server.exports.lessons import drawings_of
from server.exports.spreadsheets import SHEETS
from server.log.verify import verify_file
from tests.support.rooms import Class
from tests.support.sockets import read_csv
from tests.support.whole_lesson import LISTED, MARKUP, SEATS, log_in, whole_lesson

NAMES = {name for names in SEATS for name in names}
MANUAL = (Path(__file__).parents[3] / "docs/exports.md").read_text()


def exported(folder, format_name, **order):
    return b"".join(export(folder.evidence, format_name, ExportRequest(**order)))


def sheet(data, name):
    columns, *rows = openpyxl.load_workbook(io.BytesIO(data))[name].values
    return [dict(zip(columns, row, strict=True)) for row in rows]


def report_text(folder, **order):
    html = exported(folder, "html", **order).decode()
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", html)).split())


def from_the_manual(folder):
    """As `podiums`, by the manual's recipe, which writes files where it is run."""
    for name, file in re.findall(r"handplay export --format (\w+) -o (\S+)", MANUAL):
        Path(file).write_bytes(exported(folder, name))
    found = {}
    exec("".join(re.findall(r"```python\n(.*?)```", MANUAL, re.S)), found)
    return found["team_totals"]["BCDFG"].to_dict(), found["pupil_totals"]["BCDFG"].to_dict()


def podiums():
    """Points by (game, name), for teams and for pupils."""
    games = list(enumerate(whole_lesson().podiums, start=1))
    return (
        {(n, TEAM_NAMES[t.team]): t.score.points for n, view in games for t in view.scene.teams},
        {(n, name): s.score.points for n, view in games for s in view.seats for name in s.names},
    )


def totals(rows):
    teams, pupils, counted = Counter(), Counter(), set()
    for row in rows:
        game, of_team = int(row["game_number"]), (row["round"], row["team"])
        if row["player"]:
            pupils[game, row["player"].removeprefix("'")] += int(row["points"])
        if row["team_points"] and (row["outcome"] == "adjusted" or of_team not in counted):
            teams[game, row["team"]] += int(row["team_points"])
            counted.add(of_team)
    return teams, pupils


def test_the_totals_in_every_format_equal_the_podium(folder):
    teams, pupils = podiums()
    book = exported(folder, "xlsx")
    for rows in (read_csv(exported(folder, "csv")), sheet(book, "rounds")):
        assert totals(rows) == (Counter(teams), Counter(pupils))
    assert {(r["game_number"], r["team"]): r["points"] for r in sheet(book, "summary")} == teams
    assert {(r["game_number"], r["player"]): r["points"] for r in sheet(book, "pupils")} == pupils

    in_report = ({}, {})
    sections = exported(folder, "html").decode().split('class="whole scores"')[1:]
    for game, html in enumerate(each.partition("</section>")[0] for each in sections):
        for team, points in re.findall(r'<tr class="(\w+)">.*?"number">(-?\d+)', html, re.S):
            in_report[0][game + 1, team] = int(points)
        for names, points in re.findall(r"<li>.*?<bdi>(.*?)</bdi>.*?<b>(-?\d+)", html):
            in_report[1].update({(game + 1, n): int(points) for n in unescape(names).split(" & ")})
    assert in_report == (teams, pupils)


def test_a_workbook_has_typed_cells_and_no_formula(folder):
    group = Class()
    group.join("<r>&</r>")
    group.join("{=1+1}")
    group.start()
    group.control("skip")
    log_in(folder.path, group.log, room="CCCCC")
    book = exported(folder, "xlsx")
    rows = sheet(book, "rounds")
    assert {row["player"] for row in rows} == {*NAMES, "<r>&</r>", "{=1+1}", None}
    assert [type(rows[0][key]) for key in ("points", "simulated", "time")] == [int, bool, datetime]
    assert ("مريم", "=2+2") in [(row["player"], row["guess"]) for row in sheet(book, "guesses")]
    with ZipFile(io.BytesIO(book)) as parts:
        assert not any(b"</f>" in parts.read(name) for name in parts.namelist() if "/sheet" in name)


@pytest.mark.long
@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
@pytest.mark.parametrize("format_name", ["csv", "xlsx"])
def test_libreoffice_keeps_every_script_and_runs_no_formula(folder, tmp_path, format_name):
    file = tmp_path / f"log.{format_name}"
    file.write_bytes(exported(folder, format_name))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", "out", file]
    if format_name == "csv":
        command.insert(2, "--infilter=CSV:44,34,76")  # With no dialog to ask: commas and UTF-8.
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)

    again = tmp_path / "out" / "log.xlsx"
    book = openpyxl.load_workbook(again)
    formulas = {
        cell.value for each in book for row in each for cell in row if cell.data_type == "f"
    }
    assert formulas <= {"=TRUE()", "=FALSE()"}, "which is how it saves a boolean"
    rows = sheet(again.read_bytes(), "rounds" if format_name == "xlsx" else book.active.title)
    assert {row["player"].removeprefix("'") for row in rows if row["player"]} == NAMES
    assert -5 in [row["points"] for row in rows]
    assert totals(rows) == tuple(map(Counter, podiums()))


def test_the_report_is_self_contained_and_says_what_to_teach_next(folder):
    html, text = exported(folder, "html").decode(), report_text(folder)
    assert MARKUP in text
    assert not re.search(r"<(img|script|link)|url\(", html)
    assert "Absent: Ottoline." in text
    assert html.count("<title>giraffe</title>") == 1, "the void round is not in the gallery"
    assert "giraffe 3 of 5" in text
    assert f"Zoë Adams 0 of 1 0 {whole_lesson().sum} (said 0)" in text
    assert f"{whole_lesson().sum} 2 of 3 3 0 (×2)" in text
    assert "<polyline" in html


def test_drawings_are_what_was_left_on_the_board(folder):
    (record,) = map(json.loads, exported(folder, "drawings").splitlines())
    assert (record["word"], record["recognized"]) == ("giraffe", True)
    assert record["drawing"] == [[[200, 400, 600], [150, 300, 150], [0, 100, 200]]]
    (drawing,) = drawings_of(folder.evidence, "BCDFG", 1)
    assert (drawing.artist, drawing.team, drawing.prompt) == ("Zoë Adams", 0, "giraffe")


def test_a_path_has_a_row_for_each_frame_until_the_hand_is_away(folder):
    rows = read_csv(exported(folder, "path", room="bcdfg", round=1))
    assert [int(row["frame"]) for row in rows] == list(range(132))
    assert [(row["x"], row["y"]) for row in rows[2:4]] == [("200", "150"), ("400", "300")]
    for order, cause in (({}, "--round"), ({"round": 3}, "no ink"), ({"round": 9}, "no finished")):
        with pytest.raises(UserError, match=cause):
            exported(folder, "path", room="BCDFG", **order)


def test_throws_are_clips_whose_times_count_from_the_reveal(folder, tmp_path):
    file = tmp_path / "throws.jsonl"
    file.write_bytes(exported(folder, "throws"))
    clips = read_clips(file)
    assert [(clip.person, clip.move) for clip in clips] == [
        ("Zoë Adams", "paper"),
        ("李明", "rock"),
    ]
    assert list(clips[0].trace.times_ms[[0, -1]]) == [-1300, -13]


@pytest.mark.parametrize("format_name", sorted(set(FORMATS) - {"path"}))
def test_pseudonyms_leave_no_name_in_any_format(folder, format_name):
    def names_in(data):
        if format_name == "xlsx":
            with ZipFile(io.BytesIO(data)) as parts:
                data = b"".join(map(parts.read, parts.namelist()))
        return [name for name in (*LISTED, "ZOE", "Adams", "onerror") if name.encode() in data]

    assert names_in(exported(folder, format_name))
    assert not names_in(exported(folder, format_name, pseudonyms=True))


def test_a_pseudonym_follows_a_listed_pupil_and_the_log_still_verifies(folder, tmp_path):
    log_in(folder.path, room="CCCCC")
    rows = read_csv(exported(folder, "csv", pseudonyms=True))
    first, second = (
        {r["player"] for r in rows if r["room"] == room} for room in ("BCDFG", "CCCCC")
    )
    assert (len(first - {""}), len(first & second - {""})) == (7, 5)
    guesses = sheet(exported(folder, "xlsx", pseudonyms=True), "guesses")
    assert {each["guess"] for each in guesses} == {None, "giraffe"}

    file = tmp_path / "log.jsonl"
    file.write_bytes(exported(folder, "jsonl", pseudonyms=True))
    findings = verify_file(file)
    assert (findings.replayed, findings.not_replayed) == (6, 4)


@pytest.mark.parametrize(
    ("order", "rooms"),
    [
        ({"class_name": "5b"}, ["BCDFG", "DDDDD"]),
        ({"since": date(2026, 10, 1)}, ["CCCCC", "DDDDD"]),
        ({"class_name": "c5b", "until": date(2026, 10, 20)}, ["BCDFG"]),
        ({"room": " ccccc"}, ["CCCCC"]),
    ],
)
def test_lessons_are_chosen_by_room_class_and_dates(folder, order, rooms):
    log_in(folder.path, Class(1).log, room="CCCCC", day="2026-10-10")
    log_in(folder.path, room="DDDDD", day="2026-11-10")
    assert list(json.loads(exported(folder, "jsonl", **order).splitlines()[0])["heads"]) == rooms
    with pytest.raises(UserError, match="No lesson matches"):
        exported(folder, "csv", **order, simulated=True)


def test_the_manual_defines_every_column_and_its_pandas_gives_the_podium(folder, monkeypatch):
    columns = {column for each in SHEETS.values() for column in each.columns}
    assert not {column for column in columns if f"`{column}`" not in MANUAL}
    monkeypatch.chdir(folder.path)
    assert from_the_manual(folder) == podiums()
