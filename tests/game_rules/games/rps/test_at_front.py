from collections import Counter

import pytest

from clients.games.rps.simulated_pupil import Swing
from game_rules.games.rps.actions import Correct, Throw
from game_rules.games.rps.settings import DuelSettings, MachineSettings
from game_rules.games.rps.what_beats_what import result_of
from game_rules.lesson import events
from game_rules.protocol.commands import Accept, CallAnother, StartAtFront, Void
from game_rules.room.replay import Replay
from game_rules.round import SCREEN, TEACHER
from game_rules.throws.moves import MOVES
from tests.support.rooms import refused
from tests.support.throws import KNOCKOUT, ThrowsAtFront

MACHINE = MachineSettings(rounds=2)
NAMES = [f"{first} Surname" for first in ["Ada", "Ben", "Cy", "Dee", "Eli", "Fay"]]
BOTH_GAMES = pytest.mark.parametrize("settings", [MACHINE, KNOCKOUT], ids=["machine", "duel"])


def test_each_challenger_is_read_in_their_own_lane_and_meets_their_own_machine_move():
    group = ThrowsAtFront(MACHINE, teams=2)
    group.throw("paper", "scissors")
    results = [lane.result for lane in group.stage.lanes]
    assert [each.move for each in results] == ["paper", "scissors"]
    assert [each.against for each in results] == [each.opening.move for each in results]
    assert group.named_outcomes == [result_of(each.move, each.against) for each in results]
    assert group.replays() == [Replay.SAME]


def test_our_predictor_plays_whichever_was_chosen():
    group = ThrowsAtFront(MachineSettings(predictor="classic"), teams=2)
    assert (group.stage.machine.predictor, group.stage.machine.training) == ("ours", False)


@pytest.mark.parametrize(("teams", "lanes", "turns"), [(1, 1, 2), (2, 2, 2), (3, 2, 2), (5, 2, 2)])
def test_teams_have_equally_many_throws_even_after_a_void(teams, lanes, turns):
    group = ThrowsAtFront(MACHINE, teams=teams)
    while group.room.lesson.in_game:
        assert len(group.lanes) == lanes
        group.throw(*["rock"] * lanes)
        if group.result.round == 2:
            group.teacher(Void(round=1, note="A slip"))
        group.next_throw()
    standing = [past for past in group.room.lesson.results.rounds.values() if not past.void]
    thrown = Counter(each.team for past in standing for each in past.outcomes)
    assert thrown == dict.fromkeys(range(teams), turns)


@pytest.mark.parametrize("settings", [MACHINE, DuelSettings()], ids=["machine", "duel"])
def test_each_throw_calls_up_the_next_pupils(settings):
    group, called = (
        ThrowsAtFront(settings.model_copy(update={"rounds": 3}), names=NAMES, teams=2),
        [],
    )
    for _ in range(3):
        called += [lane.name for lane in group.lanes]
        group.throw("rock", "rock")
        group.next_throw()
    assert sorted(called) == [name.split()[0] for name in NAMES]


@pytest.mark.parametrize("camera", [True, False])
@pytest.mark.parametrize(("settings", "teams"), [(MACHINE, 2), (DuelSettings(), 3)])
def test_the_wall_is_the_same_whatever_the_machine_has_sealed(settings, teams, camera):
    def walls_and_seals(secret):
        group = ThrowsAtFront(settings, teams=teams, camera=camera)
        group.control("end_game")
        group.flow._new_secret = lambda: secret
        group.teacher(StartAtFront(camera=camera))
        assert any(lane.faces_machine for lane in group.stage.lanes)
        group.throw(*[None] * len(group.lanes))
        assert group.stage.phase == "confirming"
        assert not any(group.room.views().feeds(each) for each in (TEACHER, SCREEN))
        freeze = [each for each in group.logged(events.Played) if "seals" in each.move][-1]
        moves = {seal["move"] for seal in freeze.move["seals"].values()}
        return [group.view(each) for each in (TEACHER, SCREEN)], moves

    (walls, moves), (other_walls, other_moves) = map(walls_and_seals, "ab")
    assert moves != other_moves
    assert walls == other_walls


@BOTH_GAMES
def test_the_teacher_says_what_an_unread_hand_showed_with_no_hurry(settings):
    group = ThrowsAtFront(settings, teams=2)
    group.throw("paper", None)
    group.wait(60_000)
    assert [lane.can_tap for lane in group.stage.lanes] == [False, True]
    with refused("not_now"):
        group.act_for(0, Throw(move="rock"))
    group.act_for(1, Throw(move="scissors"))
    assert [lane.result.move for lane in group.stage.lanes] == ["paper", "scissors"]
    assert set(group.named_outcomes) <= {"win", "draw", "loss"}
    assert group.replays() == [Replay.SAME]


def test_a_lane_that_the_teacher_leaves_untapped_made_no_throw():
    group = ThrowsAtFront(KNOCKOUT, teams=2)
    group.throw("paper", None)
    group.control("skip")
    assert group.named_outcomes == ["win", "no_throw"]


@pytest.mark.parametrize("read", ["rock", None], ids=["misread", "mistapped"])
def test_the_teacher_puts_a_wrong_move_right(read):
    group = ThrowsAtFront(KNOCKOUT, teams=2)
    group.throw("paper", read)
    group.act_for(1, Throw(move="rock"))
    assert group.stage.lanes[1].result.correctable
    group.act_for(1, Correct(move="scissors"))
    group.teacher(Accept(round=1, seat=group.lanes[1].seat))
    assert [lane.result.outcome for lane in group.stage.lanes] == ["loss", "win"]


@BOTH_GAMES
def test_with_no_camera_every_team_throws_and_is_tapped_after_the_beat(settings):
    group = ThrowsAtFront(settings, teams=4, camera=False)
    with refused("not_now"):
        group.act_for(0, Throw(move="rock"))
    group.throw()
    group.act_for(0, Throw(move="scissors"))
    for lane, move in enumerate([*MOVES, "rock"]):
        assert group.stage.phase == "confirming"
        group.wait(20_000)
        group.act_for(lane, Throw(move=move))
    assert [lane.result.move for lane in group.stage.lanes] == [*MOVES, "rock"]
    assert set(group.named_outcomes) <= {"win", "draw", "loss"}
    assert {each.facts["input"] for each in group.result.outcomes} == {"touch"}
    assert group.replays() == [Replay.SAME]


@BOTH_GAMES
@pytest.mark.parametrize(("frame_ms", "delay_ms"), [(83, 100), (100, 200), (97, 200)])
@pytest.mark.parametrize("lost_ms", [range(0), range(-200, 500)], ids=["followed", "lost"])
def test_a_slow_laptop_reads_a_throw_that_it_sees_late(settings, frame_ms, delay_ms, lost_ms):
    group = ThrowsAtFront(settings, teams=2)
    group.throw(
        "paper",
        "scissors",
        frame_ms=frame_ms,
        delay_ms=delay_ms,
        hand=lambda at_ms, usual: [] if at_ms in lost_ms else usual(at_ms - 250),
    )
    assert [lane.result.move for lane in group.stage.lanes] == ["paper", "scissors"]
    assert set(group.named_outcomes) <= {"win", "draw", "loss"}


def test_a_fist_that_opens_only_after_a_look_at_the_other_hand_is_late():
    group = ThrowsAtFront(KNOCKOUT, teams=2)
    fist = Swing(group.schedule, "rock", 1).hand(group.schedule.reveal_ms)
    group.throw(
        "rock",
        "paper",
        frame_ms=50,
        hand=lambda at_ms, usual: [fist] if at_ms <= 400 else usual(at_ms),
    )
    assert group.named_outcomes == ["win", "late"]


@pytest.mark.parametrize(("teams", "bouts"), [(2, 1), (4, 3), (8, 7)])
def test_a_knockout_is_played_one_bout_at_a_time_with_no_walkovers(teams, bouts):
    group, met = ThrowsAtFront(KNOCKOUT, teams=teams), []
    while group.room.lesson.in_game:
        met.append([lane.team for lane in group.lanes])
        group.throw("paper", "rock")
        group.next_throw()
    assert (len(met), met[::2]) == (2 * bouts, met[1::2])
    verdict = group.view(SCREEN).verdict
    assert [side.team for side in verdict.champions] == met[-1][:1]
    assert sum(row.won for row in verdict.table) == bouts
    assert set(group.replays()) == {Replay.SAME}


def test_a_league_finishes_its_stage_and_the_odd_team_faces_the_machine_alone():
    group, met = ThrowsAtFront(DuelSettings(rounds=2), teams=3), set()
    while group.room.lesson.in_game:
        assert [lane.faces_machine for lane in group.stage.lanes] in ([True], [False, False])
        met.add(tuple(lane.team for lane in group.lanes))
        group.throw(*["paper", "rock"][: len(group.lanes)])
        group.next_throw()
    assert sorted(map(len, met)) == [1, 2]
    assert [row.won + row.drawn + row.lost for row in group.view(SCREEN).verdict.table] == [1] * 3


def test_a_void_reopens_a_bout_and_a_restart_takes_it_up():
    group = ThrowsAtFront(KNOCKOUT, teams=4)
    first_bout = group.lanes
    for _ in range(2):
        group.throw("paper", "rock")
        group.next_throw()
    assert group.lanes != first_bout
    group.teacher(Void(round=2, note="A slip"))
    after = ThrowsAtFront(history=group.log)
    after.control("resume")
    assert after.lanes == first_bout
    after.throw("paper", "rock")
    assert [bout.winner for bout in after.stage.duel.bouts] == [0, None]


def test_a_team_with_nobody_left_to_call_loses_by_a_walkover():
    group = ThrowsAtFront(KNOCKOUT, teams=2)
    here, away = group.lanes
    group.teacher(CallAnother(seat=away.seat))
    group.next_throw()
    assert [side.team for side in group.view(SCREEN).verdict.champions] == [here.team]
