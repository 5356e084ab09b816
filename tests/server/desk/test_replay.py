import pytest

from game_rules.games.air_art.actions import Blank
from game_rules.games.rps.actions import Throw
from game_rules.games.rps.schedule import WAIT_MS
from game_rules.games.rps.settings import MachineSettings
from game_rules.protocol.commands import Excuse
from game_rules.protocol.frames import Pointer
from server.desk.history import history, lesson_scores
from server.desk.replay import round_replay
from server.exports.lessons import drawings_of
from server.exports.reports.pages import own_rounds
from tests.support.rooms import Class
from tests.support.throws import ThrowingClass
from tests.support.whole_lesson import log_in, whole_lesson


@pytest.fixture(scope="module")
def evidence(tmp_path_factory):
    return log_in(tmp_path_factory.mktemp("replay")).evidence


def why(evidence, number, seat):
    replay = round_replay(evidence, "BCDFG", number, seat, None)
    return " ".join(replay.parts[replay.shown].why)


def test_history_lists_a_lesson_and_its_scores_equal_the_podium(evidence):
    (entry,) = history(evidence).lessons
    assert (entry.class_name, entry.rounds, len(entry.pupils), len(entry.games)) == ("5B", 4, 7, 4)
    games = lesson_scores(evidence, "BCDFG").games
    for game, podium in zip(games, whole_lesson().podiums, strict=True):
        assert {line.seat: (line.points, line.place) for line in game.seats} == {
            each.seat: (each.score.points, each.score.place if each.score.points else None)
            for each in podium.seats
        }
        assert {line.team: (line.points, line.place) for line in game.teams} == {
            each.team: (each.score.points, each.score.place) for each in podium.scene.teams
        }
    assert [line.adjusted for line in games[0].seats if line.adjusted] == [-5]
    assert {line.rounds[1].outcome for line in games[0].seats} == {"void"}


def test_every_kind_of_round_is_explained(evidence):
    assert why(evidence, 1, 3).startswith("Did not get it in 1 guess.")
    assert "voided" in why(evidence, 2, 1)
    assert why(evidence, 3, 1) == (
        "Played paper, and the machine played scissors. "
        "The machine predicted paper from the hand's motion, 40 ms before the reveal."
    )
    assert why(evidence, 4, 1).startswith("Played rock, and ")
    assert "answered 0, then" in why(evidence, 5, 1)


def test_a_guess_has_one_time_in_the_story_and_in_the_list(evidence):
    replay = round_replay(evidence, "BCDFG", 1, 2, None)
    (right,) = (each for each in replay.guesses if (each.seat, each.verdict) == (2, "right"))
    assert f"after {(right.at_ms - replay.began_ms) / 1000:.1f} s" in why(evidence, 1, 2)


def test_a_frame_on_a_slow_link_is_excluded_by_when_it_was_taken(evidence):
    throw = round_replay(evidence, "BCDFG", 3, 2, None).throw
    assert throw.cutoff_ms == -40
    assert all(frame.excluded == (frame.captured_ms >= -40) for frame in throw.frames)
    assert sum(frame.received_ms > -40 and not frame.excluded for frame in throw.frames) == 5
    assert len(throw.frames[0].hand) == 21


def test_a_frame_that_arrived_just_as_the_wait_ended_is_excluded(tmp_path):
    group = ThrowingClass(1, MachineSettings(lead_ms=40))
    cutoff_ms = group.schedule.cutoff_ms
    early = group.frames(1, "rock")[:2]
    group.stream(
        [(cutoff_ms + WAIT_MS - 1 + place, *frame[1:]) for place, frame in enumerate(early)]
    )
    group.act(1, Throw(move="rock"))
    throw = round_replay(log_in(tmp_path, group.log).evidence, "BCDFG", 1, 1, None).throw
    assert [(f.received_ms, f.excluded) for f in throw.frames] == [(459, False), (460, True)]


def test_a_race_shows_the_pupils_own_board_and_knows_a_blanked_one(tmp_path):
    group = Class(4, teams=2)
    group.start(mode="race")
    for team in (0, 1):
        (artist,) = group.with_part("artist", team)
        group.room.point(group.viewer(artist), Pointer(0.5, 0.5, True), group.now)
        group.guess(*group.with_part("guesser", team), f"guess of team {team}")
    group.control("skip")
    group.teacher(Blank(board=1))
    evidence = log_in(tmp_path, group.log).evidence
    for team in (0, 1):
        replay = round_replay(evidence, "BCDFG", 1, None, team)
        assert [guess.text for guess in replay.guesses] == [f"guess of team {team}"]
        assert replay.drawing.withdrawn == bool(team)


def test_a_lone_racer_is_shown_the_board_that_they_guessed_at(tmp_path):
    group = Class(6, teams=3)
    group.start(mode="race", rounds=2)
    group.teacher(Excuse(seat=group.with_part("artist", 2)[0], excused=True))
    group.next_turn()
    (lone,) = group.with_part("guesser", 2)
    for seat in group.with_part("artist"):
        group.room.point(group.viewer(seat), Pointer(0.5, 0.5, True), group.now)
    group.guess(lone)
    group.control("skip")
    evidence = log_in(tmp_path, group.log).evidence
    replay = round_replay(evidence, "BCDFG", 2, lone, None)
    guessed = [each.artist for each in drawings_of(evidence, "BCDFG", 2) if each.guessed]
    assert ([replay.drawing.artist], [each.seat for each in replay.guesses]) == (guessed, [lone])


def test_a_pupils_own_rounds_hold_nobody_elses_text_or_ink(evidence):
    artist, guesser = own_rounds(evidence, "BCDFG", 1), own_rounds(evidence, "BCDFG", 4)
    assert ("<svg" in artist, "quagga" in artist, "okapi" in artist) == (True, True, False)
    assert ("<svg" in guesser, "quagga" in guesser, "okapi" in guesser) == (False, False, True)
    assert "shout" not in artist + guesser
    assert "Air Art: -5 points from the teacher." in artist


def test_a_pupils_own_rounds_call_everyone_by_their_first_name(evidence):
    pages = [own_rounds(evidence, "BCDFG", seat) for seat in range(1, 7)]
    assert sum("Zoë" in page for page in pages) == 2, "her own, and her opponent's"
    assert not [page for page in pages if "Adams" in page]
