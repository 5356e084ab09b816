from itertools import combinations
from random import Random

import pytest

from clients.simulated.rps import Swing
from game_rules.game import SCREEN
from game_rules.room.commands import Leave
from game_rules.room.replay import Replay
from game_rules.rps.actions import Throw
from game_rules.rps.settings import DuelSettings
from game_rules.rps.tournament import Tournament
from game_rules.throws.moves import MOVES
from tests.support.rooms import refused
from tests.support.throws import ThrowingClass

KNOCKOUT = DuelSettings(format="bracket")


def test_best_of_three_with_draws_thrown_again():
    group = ThrowingClass(2, KNOCKOUT)
    for theirs, outcome in (("scissors", "win"), ("rock", "draw"), ("paper", "loss")):
        group.throw("rock", theirs)
        assert group.outcomes[1][0] == outcome
        group.next_throw()
    group.throw("rock", "scissors")
    assert group.view(SCREEN).stage.duel.champion.name == "Pupil 1"
    assert [side.wins for side in group.view(2).stage.duel.bouts[0].sides] == [1, 2]
    group.next_throw()
    assert (group.room.show.phase, group.view(1).me.score.points) == ("podium", 250)
    assert set(group.replays()) == {Replay.SAME}


def test_nothing_is_shown_until_hold_ends():
    group = ThrowingClass(2, KNOCKOUT, cameras=[])
    group.act(1, Throw(move="scissors"))
    group.until(group.schedule.end_ms - 1)
    assert not any("scissors" in group.view(who).model_dump_json() for who in (2, SCREEN))


@pytest.mark.parametrize(("shown_ms", "outcomes"), [(190, ["win", "loss"]), (260, ["late", "win"])])
def test_a_hand_that_opens_late_forfeits(shown_ms, outcomes):
    group = ThrowingClass(2, KNOCKOUT)
    fist = [Swing(group.schedule, "rock", 1).hand(0)]
    copying = group.frames(1, "paper", hand=lambda at, usual: usual if at >= shown_ms else fist)
    group.stream(copying + group.frames(2, "rock"))
    assert [outcome for outcome, _ in group.outcomes.values()] == outcomes


@pytest.mark.parametrize(("made_ms", "outcome"), [(200, "win"), (201, "late")])
def test_a_tap_is_judged_by_when_it_was_made(made_ms, outcome):
    group = ThrowingClass(2, KNOCKOUT, cameras=[])
    group.act(2, Throw(move="rock"))
    group.until(group.schedule.end_ms - 1)
    group.act(1, Throw(move="paper", made_ms=group.schedule.reveal_ms + made_ms))
    group.stream([])
    assert group.outcomes[1][0] == outcome


def test_a_move_that_the_network_lost_replays_the_throw_once():
    group = ThrowingClass(2, KNOCKOUT)
    group.throw("rock", None)
    assert group.outcomes == {1: ("replayed", 0), 2: ("replayed", 0)}
    group.next_throw()
    group.throw("rock", None)
    assert group.outcomes == {1: ("win", 100), 2: ("no_throw", 0)}


def test_a_team_plays_its_commonest_move():
    group = ThrowingClass(6, DuelSettings(teams=True), cameras=[], teams=2)
    group.tap("paper", "rock", "paper", "rock", "scissors", None)
    assert [points for _, points in group.outcomes.values()] == [100, 0, 100, 0, 100, 0]
    assert group.facts(5)["side_move"] == "paper"


def test_the_odd_one_out_plays_the_machine_under_a_commitment():
    group = ThrowingClass(3, DuelSettings(), cameras=[])
    group.tap(*MOVES)
    (odd,) = (seat for seat in (1, 2, 3) if group.facts(seat)["opponent_seat"] is None)
    assert [seat for seat in (1, 2, 3) if group.commitment(seat)] == [odd]
    assert group.mine(odd).result.opening.move == group.facts(odd)["against"]


@pytest.mark.parametrize("pupils", [2, 5, 8])
def test_a_knockout_ends_whoever_leaves_or_stays_silent(pupils):
    group, chance = ThrowingClass(pupils, KNOCKOUT, cameras=[]), Random(pupils)
    group.send(1, Leave())
    for _ in range(27):
        if group.room.show.phase != "podium":
            group.tap(None, *(chance.choice([*MOVES, None]) for _ in range(pupils - 1)))
            last = group.view(SCREEN).stage.duel
            group.next_throw()
    assert group.room.show.phase == "podium"
    assert last.champion


@pytest.mark.parametrize("count", [2, 5, 6])
def test_in_a_league_all_meet_before_any_meet_twice(count):
    sides = list(range(count))
    league, met = Tournament.drawn("league", sides), []
    for _ in range(count - 1 + count % 2):
        met += [frozenset(bout.sides) for bout in league.bouts if None not in bout.sides]
        for _ in range(2):
            league = league.after(dict.fromkeys(sides, "win")).continued(sides)
    assert sorted(map(sorted, met)) == [list(pair) for pair in combinations(sides, 2)]


def test_it_needs_two_sides():
    with refused("too_few_sides"):
        ThrowingClass(3, DuelSettings(teams=True), teams=1)


def test_changing_a_losing_hand_cancels_nothing():
    group = ThrowingClass(2, KNOCKOUT)
    scissors = [Swing(group.schedule, "scissors", 1).hand(group.schedule.end_ms)]
    switching = group.frames(1, "rock", hand=lambda at, usual: scissors if at > 350 else usual)
    group.stream(switching + group.frames(2, "paper"))
    assert group.outcomes == {1: ("no_throw", 0), 2: ("win", 100)}


def test_an_absent_pupil_earns_no_replay_for_having_had_a_camera():
    group = ThrowingClass(2, DuelSettings())
    group.throw("rock", "rock")
    group.drop(2)
    group.next_throw()
    group.throw("rock")
    assert group.outcomes[1] == ("win", 100)
