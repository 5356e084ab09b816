import pytest

from game_rules.games.finger_maths.settings import FingerMathsSettings
from game_rules.lesson import events
from game_rules.lesson.scoreboard import team_points
from game_rules.protocol.commands import (
    Adjust,
    Control,
    Excuse,
    Leave,
    MakeTeams,
    PutBack,
    Remove,
    StrikeOut,
    UndoCorrection,
    Void,
)
from game_rules.refusal import Refusal
from game_rules.room.live_round import SECOND_THOUGHTS_MS
from game_rules.room.replay import Replay, replay
from game_rules.round import SCREEN, TEACHER, Outcome
from server.log.chain import EVENT, canonical
from tests.support.rooms import Class, refused


def teams(group):
    return [team.score.points for team in group.view(SCREEN).scene.teams]


def racing(pupils):
    group = Class(pupils, teams=2)
    group.start(mode="race", speed_points=False)
    return group


def all_guess(group, *, but=()):
    for seat in group.guessers:
        if seat not in but:
            group.guess(seat)


def undo_last(group):
    group.teacher(UndoCorrection(correction=group.view(TEACHER).corrections[-1].number))


def test_being_excused_costs_no_points_that_were_earned():
    group = racing(6)
    seat = group.guessers[0]
    group.guess(seat)
    group.teacher(Excuse(seat=seat, excused=True))
    group.control("skip")
    assert group.outcomes[seat] == ("guessed", 100)


@pytest.mark.parametrize(
    ("out", "back"),
    [
        (lambda s: Excuse(seat=s, excused=True), lambda s: Excuse(seat=s, excused=False)),
        (lambda s: Remove(seats=[s]), lambda s: PutBack(seat=s)),
    ],
    ids=["excused", "removed"],
)
def test_a_pupil_who_is_let_back_in_carries_on_with_the_round(out, back):
    group = racing(6)
    seat = group.guessers[0]
    group.teacher(out(seat))
    group.teacher(back(seat))
    group.connect(group.admission.resume(group.tokens[seat]).seat)
    all_guess(group)
    assert teams(group) == [100, 100]
    assert group.replays() == [Replay.SAME]


@pytest.mark.parametrize(("pupils", "share"), [(3, 200), (4, 100), (6, 67)])
def test_a_team_gains_its_share_of_a_members_adjustment(pupils, share):
    group = Class(pupils, teams=2)
    group.start(mode="together")
    group.teacher(Adjust(seat=2, points=200, note="Kindness"))
    group.control("end_game")
    assert teams(group) == [0, share]
    assert [team.score.place for team in group.view(SCREEN).scene.teams] == [2, 1]


def test_an_adjustment_stored_with_no_share_gives_the_team_none():
    group = racing(4)
    old = events.ScoreAdjusted(seat=2, team=1, points=200, note="Kindness")
    after = Class(history=[*group.log, old])
    assert (teams(after), after.view(2).me.score.points) == ([0, 0], 200)


def test_striking_out_a_stranger_takes_their_zero_from_the_mean_until_it_is_undone():
    group = Class(4, teams=2)
    group.start(mode="together", speed_points=False)
    stranger = next(s for s in group.guessers if s % 2 != group.artist % 2)
    team = group.view(stranger).me.team
    all_guess(group, but=[stranger])
    group.control("skip")
    group.teacher(Remove(seats=[stranger]))
    assert teams(group)[team] == 50
    for _ in range(2):
        group.teacher(StrikeOut(seat=stranger))
    assert (teams(group)[team], group.view(TEACHER).former[0].counts) == (100, False)
    undo_last(group)
    assert teams(group)[team] == 50


def test_a_void_that_is_undone_at_once_leaves_the_turn_running():
    group = racing(4)
    group.teacher(Void(round=1, note="Wrote the word"))
    group.wait(SECOND_THOUGHTS_MS - 1)
    undo_last(group)
    group.wait(10_000)
    all_guess(group)
    assert teams(group) == [100, 100]


def test_a_void_that_stands_ends_the_turn_and_undoing_it_gives_back_what_was_earned():
    group = racing(4)
    group.guess(group.with_part("guesser", 0)[0])
    group.teacher(Void(round=1, note="Wrote the word"))
    group.wait(SECOND_THOUGHTS_MS)
    assert (group.result.reason, teams(group)) == ("voided", [0, 0])
    undo_last(group)
    assert teams(group) == teams(Class(history=group.log)) == [100, 0]


def test_a_round_in_which_the_server_lost_time_stays_void_and_its_repeat_takes_its_number():
    group = racing(4)
    group.next_turn()
    after = Class(history=group.log)
    for seat in group.tokens:
        after.connect(seat)
    with refused("not_allowed"):
        after.teacher(UndoCorrection(correction=1))
    after.control("resume")
    after.control("skip")
    view = after.view(TEACHER)
    assert [(each.id, each.number, each.void) for each in view.rounds] == [
        (1, 1, False),
        (2, 2, True),
        (3, 2, False),
    ]
    assert (view.scene.round.number, view.corrections) == (2, [])


def test_next_pressed_as_the_countdown_ends_skips_nothing():
    group = racing(4)
    all_guess(group)
    group.wait(group.room.deadline - group.now + 200)
    group.teacher(Control(do="skip", round=1, phase="results"))
    scene = group.view(SCREEN).scene
    assert (scene.phase, scene.round.id) == ("round", 2)
    group.teacher(Control(do="skip", round=2, phase="round"))
    assert group.view(SCREEN).scene.phase == "results"


def test_a_round_replays_from_the_log_whatever_order_the_excused_were_stored_in():
    group = Class(12)
    for seat in (6, 12):
        group.teacher(Excuse(seat=seat, excused=True))
    group.start()
    all_guess(group)
    (started,) = group.logged(events.RoundStarted)
    stored = EVENT.validate_json(canonical(started.model_dump(mode="json")))
    assert [*stored.excused] == [12, 6]
    assert replay(stored, group.logged(events.Played), group.result) is Replay.SAME


@pytest.mark.parametrize(("points", "mean"), [((190, 191), 191), ((19, 20), 20)])
def test_halves_round_up(points, mean):
    outcomes = [Outcome(seat=n, team=0, outcome="guessed", points=n) for n in points]
    assert team_points(outcomes, pairs=()) == {0: mean}


def test_the_podium_is_of_those_who_played_whatever_happens_to_the_room_afterwards():
    group = racing(4)
    group.guess(group.with_part("guesser", 1)[0])
    group.control("end_game")
    group.send(2, Leave())
    late = group.join("Late")
    group.teacher(MakeTeams(teams=1))
    assert teams(group) == [0, 100]
    assert [group.view(seat).played_for for seat in (4, late)] == [1, None]
    assert [group.view(seat).me.score.place for seat in (4, 1, late)] == [1, 3, 3]


def test_a_correction_to_nothing_is_refused_and_logs_nothing():
    group = racing(4)
    before = len(group.log)
    for command in (Void(round=2, note="?"), StrikeOut(seat=9), Adjust(team=5, points=1, note="?")):
        with pytest.raises(Refusal):
            group.teacher(command)
    assert len(group.log) == before


def test_an_adjustment_at_the_podium_goes_to_the_team_as_it_played():
    group = racing(8)
    group.control("end_game")
    for seat in (1, 3):
        group.send(seat, Leave())
    group.teacher(MakeTeams(teams=4))
    assert group.view(8).me.team > 1
    for seat in (5, 8):
        group.teacher(Adjust(seat=seat, points=200, note="Kindness"))
    assert teams(group) == [50, 50]


def test_striking_out_again_takes_an_adjustment_made_since():
    group = racing(4)
    for command in (StrikeOut(seat=1), Adjust(seat=1, points=200, note="?"), StrikeOut(seat=1)):
        group.teacher(command)
    assert group.view(1).me.score.points == 0


def test_practice_that_was_voided_stops_after_a_restart_too():
    group = Class(1)
    group.begin(FingerMathsSettings(own_pace=True))
    group.teacher(Void(round=1, note="Wrong level"))
    after = Class(history=group.log)
    after.control("resume")
    after.wait(SECOND_THOUGHTS_MS)
    assert after.result.reason == "voided"
