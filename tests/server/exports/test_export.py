import json
from dataclasses import replace

from game_rules.prompts import Prompt
from game_rules.protocol.commands import Adjust, Excuse, Rename, Void
from game_rules.round import SCREEN
from server.exports.export import export
from tests.support.rooms import LIBRARY, Class
from tests.support.sockets import read_csv

MARKUP = "<img src=x onerror=alert(1)>"


def exported(path, format_name="csv"):
    return b"".join(export(path, format_name, None))


def test_excel_gets_a_byte_order_mark_and_whole_numbers(saved):
    group = Class()
    group.join("Zoë")
    group.join("李")
    group.start()
    group.wait(1234)
    group.guess(group.guessers[0])
    group.teacher(Adjust(seat=1, points=-5, note="-5 for shouting"))
    data = exported(saved(group))
    assert data.startswith("\ufeffroom,round,game,team,player,outcome,points,simulated,".encode())
    rows = read_csv(data)
    assert [(row["player"], row["points"]) for row in rows] == [
        ("Zoë", "198"),
        ("李", "198"),
        ("Zoë", "-5"),
    ]
    assert {row["answer_ms"] for row in rows} == {"1234", ""}
    assert rows[-1]["note"] == "'-5 for shouting"


def test_text_stays_text_in_a_spreadsheet_and_exact_in_json_lines(saved):
    group = Class(library=replace(LIBRARY, banks={"easy": [Prompt(text="=1+1")]}))
    for name in (MARKUP, "=1+1"):
        group.join(name)
    group.start()
    guesses = [MARKUP, "a\u2028b", "=1+1"]
    for text in guesses:
        group.guess(group.guessers[0], text)
    path = saved(group)

    cells = [(row["player"], row["prompt"]) for row in read_csv(exported(path))]
    assert cells == [(MARKUP, "'=1+1"), ("'=1+1", "'=1+1")]
    lines = exported(path, "jsonl").decode().splitlines()
    personal = [json.loads(line).get("personal") or {} for line in lines]
    assert [each["names"] for each in personal if "names" in each] == [[MARKUP], ["=1+1"]]
    assert [each["move"]["text"] for each in personal if "move" in each] == guesses


def test_an_apostrophe_that_was_typed_can_be_told_from_one_that_was_added(saved):
    group = Class()
    for name in ("=x", "'=x y", "'Arry"):
        group.join(name)
    group.start()
    group.control("skip")
    players = {row["player"] for row in read_csv(exported(saved(group)))}
    assert players == {"'=x", "''=x y", "'Arry"}


def test_rows_add_up_to_the_podium_after_voids_renames_pairs_and_excuses(saved):
    group = Class(3)
    group.join("Ana", "Ben")
    group.teacher(Excuse(seat=3, excused=True))
    group.start(rounds=3)
    for _ in range(3):
        for seat in group.guessers:
            group.wait(7_000)
            group.guess(seat)
        group.next_turn()
    group.teacher(Void(round=2, note="Fire drill"))
    group.teacher(Rename(seat=1, names=["Renamed"]))
    rows = read_csv(exported(saved(group)))

    assert len(rows) == 5 * 3
    for seat in group.view(SCREEN).seats:
        for name in seat.names:
            assert (
                sum(int(row["points"]) for row in rows if row["player"] == name)
                == seat.score.points
            )
    assert {row["note"] for row in rows if row["round"] == "2"} == {"Fire drill"}
    assert [row["outcome"] for row in rows if row["player"] == "Pupil 3"] == [
        "excused",
        "void",
        "excused",
    ]
    pair = [(row["partner"], row["had_device"]) for row in rows[:5] if row["partner"]]
    assert pair == [("Ben", "true"), ("Ana", "false")]
