import json
import sqlite3
from base64 import b64decode
from contextlib import closing

import pytest

from game_rules.ink.canvas import Op, decode_marks
from tests.support.command_line import handplay
from tests.support.sockets import read_csv


@pytest.mark.long
def test_thirty_pupils_play_and_the_log_verifies_until_an_outcome_is_altered(own_server, tmp_path):
    data, names = ("--data-dir", own_server.folder.path), tmp_path / "names.txt"
    names.write_bytes("\ufeffZoë\r\n\r\n李\r\n".encode())
    lesson = ["--game", "air-art", "--players", "30", "--rounds", "3", "--seconds", "5"]
    code = handplay("simulate", *data, *lesson, "--names", names).output.decode().strip()

    rows = read_csv(handplay("export", *data, "--format", "csv", "--room", code.lower()).output)
    assert len({(row["player"], row["round"]) for row in rows}) == len(rows) == 90
    assert {"Zoë", "李"} < {row["player"] for row in rows}
    assert {row["simulated"] for row in rows} == {"true"}
    assert {"drew", "guessed"} <= {row["outcome"] for row in rows}

    own_server.kill()
    log = tmp_path / "log.jsonl"
    assert handplay("export", *data, "--format", "jsonl", "-o", log).output == b""
    personal = [json.loads(line).get("personal") or {} for line in log.read_bytes().splitlines()]
    drawings = [decode_marks(b64decode(each["base64"])) for each in personal if "base64" in each]
    assert [Op.LINE in {mark.op for mark in marks} for marks in drawings] == [True] * 12
    assert b"Rounds replayed: 3." in handplay("verify", *data).output
    assert b"Rounds replayed: 3." in handplay("verify", log).output

    with closing(sqlite3.connect(own_server.folder.evidence)) as db, db:
        (seq,) = db.execute(
            "SELECT min(seq) FROM events WHERE event LIKE '%round_ended%'"
        ).fetchone()
        db.execute(
            "UPDATE events SET event = json_set(event, '$.outcomes[0].points', 999) WHERE seq = ?",
            [seq],
        )
    assert f"Event {seq} of room {code} has been altered." in handplay("verify", *data).mistake


def test_a_class_that_cannot_play_is_told_why(server):
    result = handplay("simulate", "--data-dir", server.folder.path, "--players", 1)
    assert result.process.returncode
    assert b"needs 2 players" in result.process.stderr


@pytest.mark.parametrize(
    ("game", "filled"),
    [
        ("rps", ["move", "predicted", "lead_ms", "requested_lead_ms", "landmarks", "index_rate"]),
        ("duel", ["move", "against", "opponent"]),
        ("finger-maths", ["prompt", "answer", "first_try"]),
    ],
)
def test_the_other_games_are_played_by_camera(server, game, filled):
    data = ("--data-dir", server.folder.path)
    lesson = ["--game", game, "--players", "4", "--rounds", "1"]
    room = ("--room", handplay("simulate", *data, *lesson).output.decode().strip())
    rows = read_csv(handplay("export", *data, *room).output)
    assert [(row["game"], row["input"]) for row in rows] == [(game, "camera")] * 4
    assert any(all(row[column] for column in filled) for row in rows)
