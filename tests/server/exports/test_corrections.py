"""Every reader follows the teacher's corrections, and their undoing."""

import json
import re
from contextlib import closing
from pathlib import Path

import pytest

from game_rules.games.rps.actions import Correct
from game_rules.games.rps.settings import DuelSettings, MachineSettings
from game_rules.protocol.commands import Accept, Adjust, Remove, StrikeOut, UndoCorrection, Void
from game_rules.round import SCREEN
from server.desk.history import lesson_scores
from server.desk.replay import round_replay
from server.exports.reports.pages import own_rounds
from server.log.late_corrections import correct_past_lesson
from server.log.store import Store
from server.log.verify import verify_store
from tests.server.exports.test_formats import exported, from_the_manual, report_text, sheet
from tests.support.rooms import Class
from tests.support.sockets import read_csv
from tests.support.throws import ThrowingClass
from tests.support.whole_lesson import log_in


def correct(folder, command):
    with closing(Store.writing(folder.evidence)) as store:
        correct_past_lesson("BCDFG", command, store)


def everything(folder):
    """All that is read from a log, but for the log itself and the report's word on its length."""
    book, evidence = exported(folder, "xlsx"), folder.evidence
    return [
        *(exported(folder, name) for name in ("csv", "drawings", "throws")),
        *(sheet(book, name) for name in ("summary", "pupils", "guesses")),
        re.sub(r"This lesson's log had.*", "", report_text(folder)),
        lesson_scores(evidence, "BCDFG"),
        round_replay(evidence, "BCDFG", 1, 1, None),
        own_rounds(evidence, "BCDFG", 1),
    ]


def misread():
    """The machine sees paper and plays scissors. The pupil says that it was rock."""
    group = ThrowingClass(1, MachineSettings(lead_ms=40))
    group.throw("paper", opening_ms=500)
    group.act(1, Correct(move="rock"))
    group.control("end_lesson")
    return group


@pytest.mark.parametrize(
    "command",
    [
        Void(round=1, note="Fire drill"),
        Void(round=3, team=0, note="Peeked"),
        Adjust(seat=1, points=40, note="Helpful"),
        StrikeOut(seat=1),
    ],
    ids=lambda command: command.type,
)
def test_a_correction_that_is_undone_leaves_no_trace(folder, command):
    before = everything(folder)
    correct(folder, command)
    assert everything(folder) != before
    correct(folder, UndoCorrection(correction=4))
    assert everything(folder) == before
    verify_store(folder.evidence)


def test_a_struck_out_pupil_counts_for_nothing_anywhere(folder):
    correct(folder, StrikeOut(seat=1))
    correct(folder, StrikeOut(seat=2))
    rows = [row for row in read_csv(exported(folder, "csv")) if row["player"] == "Zoë Adams"]
    assert {(row["outcome"], row["points"]) for row in rows} == {("struck_out", "0")}
    assert exported(folder, "drawings") == exported(folder, "throws") == b""
    book = exported(folder, "xlsx")
    assert "李明" not in {row["player"] for row in sheet(book, "pupils")}
    assert {row["points"] for row in sheet(book, "guesses") if row["player"] == "李明"} == {0}
    report = report_text(folder)
    assert "The rounds of Zoë Adams are struck out." in report
    assert not re.search(r"Gallery|Zoë Adams (\(camera\)|0 of 1)", report)
    assert "struck this out" in own_rounds(folder.evidence, "BCDFG", 1)


def test_the_manuals_pandas_gives_the_podium_after_corrections(tmp_path, monkeypatch):
    group = Class(3, teams=2)
    pair, stranger = group.join("Ana", "Ben"), group.join("Stranger")
    group.start(rounds=2)
    for _ in range(2):
        for seat in set(group.guessers) - {stranger}:
            group.wait(3_000)
            group.guess(seat)
        group.next_turn()
    group.teacher(Adjust(seat=pair, points=90, note="Helpful"))
    group.teacher(Void(round=2, team=0, note="Peeked"))
    group.teacher(Remove(seats=[stranger]))
    group.teacher(StrikeOut(seat=stranger))
    wall = group.view(SCREEN)
    monkeypatch.chdir(tmp_path)
    assert from_the_manual(log_in(Path("data"), group.log)) == (
        {(1, ("Red", "Blue")[each.team]): each.score.points for each in wall.scene.teams},
        {(1, name): each.score.points for each in wall.seats for name in each.names},
    )


def test_an_accepted_throw_is_scored_explained_and_exported_as_the_pupil_said(tmp_path):
    folder = log_in(tmp_path, misread().log)
    before = everything(folder)
    assert "The machine beat the class, 1 to 0." in report_text(folder)
    (part,) = round_replay(folder.evidence, "BCDFG", 1, 1, None).parts
    assert (part.appeal, "only if" in part.why[-1]) == (Accept(round=1, seat=1), True)

    correct(folder, part.appeal)
    (row,) = read_csv(exported(folder, "csv"))
    assert (row["outcome"], row["points"], row["accepted"]) == ("win", "100", "true")
    assert json.loads(exported(folder, "throws"))["label"] == "rock"
    assert "The class beat the machine, 1 to 0." in report_text(folder)
    (part,) = round_replay(folder.evidence, "BCDFG", 1, 1, None).parts
    assert part.why[0].startswith("Played rock, and the machine played scissors.")
    assert "accepted that the move was rock" in part.why[-1]

    correct(folder, part.appeal)
    assert everything(folder) == before


def test_a_duels_champion_and_table_are_on_the_desk_and_in_the_report(tmp_path):
    group = ThrowingClass(2, DuelSettings(format="bracket"), cameras=[])
    while group.flow.phase != "podium":
        group.tap("rock", "paper")
        group.next_throw()
    folder = log_in(tmp_path, group.log)
    assert "Champion: Pupil 2. Bouts Won Drawn Lost 1. Pupil 2 1 0 0" in report_text(folder)
    (game,) = lesson_scores(folder.evidence, "BCDFG").games
    assert [(row.name, row.lost) for row in game.verdict.table] == [("Pupil 2", 0), ("Pupil 1", 1)]

    correct(folder, Void(round=1, note="Peeked"))
    assert "There is no champion." in report_text(folder)


def test_a_void_round_is_not_counted_as_played(folder):
    assert "Game 1: Air Art · 1 round " in report_text(folder)
    summary = sheet(exported(folder, "xlsx"), "summary")
    assert {row["rounds"] for row in summary if row["game_number"] == 1} == {1}
