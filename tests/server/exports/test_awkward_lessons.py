"""Lessons that did not go by the book, through everything that reads a log."""

import json
import re
from html import unescape

import pytest

from game_rules.games.air_art.actions import Award, Begin, ComputerGuess
from game_rules.games.finger_maths.actions import Answer
from game_rules.games.finger_maths.settings import READY_MS, FingerMathsSettings
from game_rules.games.rps.actions import Throw
from game_rules.games.rps.settings import DuelSettings, MachineSettings
from game_rules.protocol.commands import Act, Adjust, Excuse, Void
from game_rules.protocol.frames import Pointer
from game_rules.room.replay import Replay
from game_rules.round import SCREEN
from server.desk.history import lesson_scores
from server.desk.replay import round_replay
from server.exports.export import FORMATS, ExportRequest, export
from server.exports.lessons import figures_of
from server.exports.reports.pages import own_rounds
from server.log.store import Store
from server.log.verify import verify_store
from tests.server.privacy.test_erasing import forget, rows_of, summary_of
from tests.support.rooms import Class
from tests.support.throws import ThrowingClass
from tests.support.whole_lesson import CLASS, log_in


def own_pace():
    """One wrong answer. A pair comes late, the server restarts, and the teacher ends the game."""
    group = Class(2)
    group.begin(FingerMathsSettings(own_pace=True, kinds=["add"]))
    group.wait(READY_MS)
    group.act(1, Answer(number=0))
    group.join("Ana", "Ben")
    group = Class(history=group.log)
    group.control("end_game")
    return group


def against_the_computer():
    group = Class(1)
    group.start(bank="giraffe", computer=True)
    group.room.point(group.viewer(1), Pointer(0.5, 0.5, True), group.now)
    group.now += 2500
    guess = ComputerGuess(board=0, word="giraffe", probability=0.9)
    group.flow.running.feed(None, guess, group.now)
    return group


def one_camera():
    group = Class()
    group.room.choose_class(CLASS)
    group.start(one_camera=True, computer=True)
    for action in (Begin(), Award(team=group.room.lesson.round.setup["calling_teams"][0])):
        group.teacher(Act(round=1, action=action))
    group.next_turn()
    return Class(history=group.log)


def interrupted():
    """A game of one skipped turn. Then one whose first turn stalls, and whose second is cut off."""
    group = Class(3)
    group.start()
    group.control("end_game")
    group.start()
    group.room.interrupt(group.now)
    group.control("resume")
    group.next_turn()
    group.teacher(Adjust(seat=1, points=5, note="Helpful"))
    return Class(history=group.log)


def training():
    group = ThrowingClass(2, MachineSettings(predictor="classic"))
    group.throw("rock", None)
    group.next_throw()
    group.control("skip")
    return group


def void_for_one_team():
    group = ThrowingClass(2, MachineSettings(), cameras=[])
    group.act(1, Throw(move="rock", input="microbit"))
    group.tap(None, "paper")
    group.teacher(Void(round=1, team=group.viewer(2).team, note="Peeked"))
    return group


def team_duel():
    group = ThrowingClass(5, DuelSettings(teams=True), cameras=[1], teams=3)
    group.teacher(Excuse(seat=5, excused=True))
    group.tap(None, "rock", "paper")
    return group


def report_of(folder):
    html = b"".join(export(folder.evidence, "html")).decode()
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", html)).split())


def why(folder, seat):
    replay = round_replay(folder.evidence, "BCDFG", 1, seat, None)
    return replay.parts[replay.shown].why


@pytest.mark.parametrize(
    "play",
    [
        own_pace,
        against_the_computer,
        one_camera,
        interrupted,
        training,
        void_for_one_team,
        team_duel,
    ],
)
def test_every_page_and_format_copes_and_the_scores_are_the_walls(tmp_path, play):
    group = play()
    folder, wall = log_in(tmp_path, group.log), group.view(SCREEN)
    if wall.seats:
        forget(folder, pupil="Pupil 1")
    for format_name in set(FORMATS) - {"path"}:
        b"".join(export(folder.evidence, format_name))
    verify_store(folder.evidence)
    game = lesson_scores(folder.evidence, "BCDFG").games[-1]
    for seat in [None, *(each.seat for each in wall.seats)]:
        for played in game.rounds:
            replay = round_replay(folder.evidence, "BCDFG", played.number, seat, None)
            assert all(part.why for part in replay.parts)
        assert not seat or ", round 1" in own_rounds(folder.evidence, "BCDFG", seat)
    assert {line.seat: line.points for line in game.seats} == {
        each.seat: each.score.points for each in wall.seats
    }
    assert {line.team: line.points for line in game.teams if line.points} == {
        each.team: each.score.points for each in wall.scene.teams if each.score.points
    }


def test_a_problem_that_was_not_reached_is_not_held_against_anyone(tmp_path):
    folder = log_in(tmp_path, own_pace().log)
    assert "Pupil 1 0 of 1 0 " in report_of(folder)
    assert "Pupil 2 0 of 0 1 " in report_of(folder)
    assert why(folder, 1)[1:] == ["Did not reach the rest.", "The teacher ended the game."]


def test_a_latecomer_has_a_part_and_a_late_pair_a_holder(tmp_path):
    rows = rows_of(log_in(tmp_path, own_pace().log))
    late = {(row["player"], row["part"], row["had_device"]) for row in rows if row["partner"]}
    assert late == {("Ana", "player", "true"), ("Ben", "player", "false")}


def test_the_computers_time_is_exported_and_explains_a_lone_artists_points(tmp_path):
    folder = log_in(tmp_path, against_the_computer().log)
    assert why(folder, 1) == ["Drew for the computer to guess.", "The computer got it after 2.5 s."]
    assert [row["computer_ms"] for row in rows_of(folder)] == ["2500"]


def test_a_class_that_played_with_one_camera_was_not_absent(tmp_path):
    assert "Absent" not in report_of(log_in(tmp_path, one_camera().log))


def test_a_prompt_that_nobody_got_to_try_is_not_the_hardest(tmp_path):
    assert "Hardest prompts" not in report_of(log_in(tmp_path, interrupted().log))


def test_rounds_are_also_counted_as_on_the_wall(tmp_path):
    folder = log_in(tmp_path, interrupted().log)
    counts = {(r["round"], r["game_number"], r["round_in_game"]) for r in rows_of(folder)}
    assert counts == {("1", "1", "1"), ("2", "2", "1"), ("3", "2", "1"), ("4", "2", "2")}
    headings = lesson_scores(folder.evidence, "BCDFG").games[1].rounds
    assert [each.number_in_game for each in headings] == [1, 1, 2]
    assert "Round 2 is void: Handplay restarted" in report_of(folder)


def test_a_throw_that_is_void_for_one_team_leaves_the_prediction_figures(tmp_path):
    folder = log_in(tmp_path, void_for_one_team().log)
    (report,) = figures_of(folder.evidence, "BCDFG", "throws").reports
    assert [pupil.name for pupil in report.pupils] == ["Pupil 1"]
    assert "Pupil 2 (touch)" not in report_of(folder)


def test_forgetting_in_paused_own_pace_maths_leaves_the_answers_of_classmates(tmp_path):
    group = Class(2)
    group.begin(FingerMathsSettings(own_pace=True, kinds=["add"]))
    group.wait(READY_MS)
    problem = group.room.lesson.round.setup["problems"][0]
    for seat in (1, 2):
        group.act(seat, Answer(number=problem["first"] + problem["second"]))
    group.control("pause")
    folder = log_in(tmp_path, group.log)
    assert "unfinished" not in summary_of(folder, pupil="Pupil 1")
    forget(folder, pupil="Pupil 1")
    with Store.reading(folder.evidence) as store:
        group = Class(history=next(store.open_rooms()).history)
    group.control("end_game")
    assert [each.seat for each in group.result.outcomes if each.outcome == "right"] == [1, 2]
    assert group.replays() == [Replay.SAME]


def namesake_of_the_prompt(*, everyone_gets_it):
    """Giraffe Green draws. The others type remarks, and then the answer."""
    group = Class(3)
    group.join("Giraffe Green")
    for seat in (1, 2, 3):
        group.room.lesson.parts_played[seat, "artist"] = 2
    group.start(bank="giraffe")
    for seat, text in ((1, "green apple"), (1, "will smells"), (2, "horse"), (3, "Horse")):
        group.guess(seat, text)
    for seat in (1, 2, 3) if everyone_gets_it else (1,):
        group.guess(seat)
    group.control("end_game")
    return group


def typed_in(folder, **order):
    records = map(
        json.loads,
        b"".join(export(folder.evidence, "jsonl", ExportRequest(**order))).split(b"\n")[1:-1],
    )
    moves = ((each.get("stand_in") or each["personal"] or {}).get("move") for each in records)
    return [move["text"] for move in moves if move and "text" in move]


def test_a_name_that_is_a_word_is_not_given_away_by_its_pseudonym_or_erasure(tmp_path):
    folder = log_in(tmp_path, namesake_of_the_prompt(everyone_gets_it=False).log)
    others = ["will smells", "horse", "Horse", "giraffe"]
    assert typed_in(folder, pseudonyms=True) == ["giraffe"]
    assert "1 guess or note by other" in summary_of(folder, pupil="Giraffe Green")
    forget(folder, pupil="Giraffe Green")
    assert typed_in(folder) == others


def test_the_report_lists_only_missed_prompts_and_shared_wrong_guesses(tmp_path):
    hard, easy = (
        report_of(log_in(tmp_path / str(gets), namesake_of_the_prompt(everyone_gets_it=gets).log))
        for gets in (False, True)
    )
    assert ("horse ×2" in hard, "smells" in hard, "Hardest" in easy) == (True, False, False)


def test_no_points_earn_no_place(tmp_path):
    assert "– Pupil 1" in report_of(log_in(tmp_path, training().log))


def test_a_one_camera_replay_counts_from_the_teachers_start(tmp_path):
    group = Class()
    group.start(one_camera=True)
    group.teacher(Act(round=1, action=Begin()))
    group.control("end_game")
    folder = log_in(tmp_path, group.log)
    assert round_replay(folder.evidence, "BCDFG", 1, None, None).began_ms == 5000
