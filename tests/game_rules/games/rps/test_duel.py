from itertools import combinations
from random import Random

import pytest

from clients.games.rps.simulated_pupil import Swing
from game_rules.games.rps.actions import Throw
from game_rules.games.rps.settings import DuelSettings
from game_rules.lesson import events
from game_rules.protocol.commands import Act, Excuse, Leave, Remove, Void
from game_rules.room.replay import Replay
from game_rules.round import SCREEN
from game_rules.throws.moves import MOVES
from tests.support.rooms import Class, refused
from tests.support.throws import KNOCKOUT, DuellingClass, ThrowingClass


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
    assert (group.flow.phase, group.view(1).me.score.points) == ("podium", 250)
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


@pytest.mark.parametrize(
    ("claimed_ms", "link_delay_ms", "outcome"),
    [(200, None, "win"), (201, None, "late"), (0, 20, "late"), (0, 420, "win"), (201, 420, "late")],
)
def test_a_taps_claimed_time_is_credited_up_to_its_links_delay(claimed_ms, link_delay_ms, outcome):
    group = DuellingClass(2, KNOCKOUT)
    group.act(2, Throw(move="rock"))
    group.until(group.schedule.reveal_ms + 620)
    made_ms = group.schedule.reveal_ms + claimed_ms
    forged = Throw(move="paper", made_ms=made_ms, input="microbit", link_delay_ms=9_000)
    group.room.handle(group.viewer(1), Act(round=1, action=forged), group.now, link_delay_ms)
    logged = group.logged(events.Played)[-1].move
    assert (logged["made_ms"], logged["link_delay_ms"]) == (made_ms, link_delay_ms or 9_000)
    group.stream([])
    assert (group.outcomes[1][0], group.replays()) == (outcome, [Replay.SAME])


@pytest.mark.parametrize(("held_back", "outcome"), [(False, "win"), (True, "replayed")])
def test_frames_are_credited_up_to_their_cameras_usual_delay(held_back, outcome):
    group = ThrowingClass(2, KNOCKOUT)
    reveal_ms = group.schedule.reveal_ms
    frames = group.frames(1, "paper", delay_ms=5 if held_back else 400, opening_ms=1)
    if held_back:
        frames = [(at if at < reveal_ms else reveal_ms + 620, *rest) for at, *rest in frames]
    group.stream(frames + group.frames(2, "rock"))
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
        if group.flow.phase != "podium":
            if group.flow.running:
                group.tap(None, *(chance.choice([*MOVES, None]) for _ in range(pupils - 1)))
            group.next_throw()
    assert group.flow.phase == "podium"
    assert [each.name for each in group.view(SCREEN).verdict.champions] != ["Pupil 1"]


@pytest.mark.parametrize("count", [2, 5, 6])
def test_in_a_league_all_meet_before_any_meet_twice(count):
    group, met = DuellingClass(count, DuelSettings(rounds=40)), []
    for stage in range(1, count + count % 2):
        met += [sorted(pair) for pair in group.pairs if None not in pair]
        while group.duel().stage == stage:
            group.win(*(first for first, _ in group.pairs))
            group.next_throw()
    assert sorted(met) == [list(pair) for pair in combinations(range(1, count + 1), 2)]


def test_each_pupil_is_told_that_they_are_through_or_out():
    group = DuellingClass(4, KNOCKOUT)
    (winner, loser), (level, _) = group.pairs
    group.win(winner)
    group.next_throw()
    group.win(winner)
    assert [group.duel(seat).fate for seat in (winner, loser, level)] == ["through", "out", None]
    latecomer = group.join("Late")
    group.control("end_game")
    assert [group.view(seat).verdict.fate for seat in (loser, latecomer)] == ["out", None]


@pytest.mark.parametrize("how", ["dropped", "left", "removed", "excused"])
@pytest.mark.parametrize("both", [False, True])
def test_a_bout_with_a_side_away_waits_for_the_rest_and_is_then_a_walkover(how, both):
    group = DuellingClass(4, KNOCKOUT)
    (winner, _), (absent, rival) = group.pairs
    for seat in (absent, rival) if both else (absent,):
        if how == "dropped":
            group.drop(seat)
        elif how == "left":
            group.send(seat, Leave())
        else:
            group.teacher(
                Remove(seats=[seat]) if how == "removed" else Excuse(seat=seat, excused=True)
            )
    group.win_bouts(winner)
    assert (group.prompt, group.flow.phase) == ("walkover", "results")
    group.next_throw()
    if both:
        assert Class(history=group.log).view(winner).verdict.fate == "champion"
    else:
        assert (group.duel().stage, set(group.pairs[0])) == (2, {winner, rival})
    assert set(group.replays()) == {Replay.SAME}


def test_a_reload_forfeits_nothing_and_a_walkover_can_be_voided():
    group = DuellingClass(2, KNOCKOUT)
    group.win()
    group.drop(2)
    group.next_throw()
    assert group.prompt == "duel"
    group.win()
    group.next_throw()
    assert (group.prompt, group.duel(1).fate) == ("walkover", "champion")
    group.connect(2)
    group.teacher(Void(round=3, note="back"))
    group.next_throw()
    assert (group.prompt, group.duel().champion) == ("duel", None)


def test_when_neither_side_throws_twice_running_neither_goes_on():
    group = DuellingClass(2, KNOCKOUT)
    for _ in range(2):
        group.tap()
        group.next_throw()
    assert [group.view(seat).verdict.fate for seat in (1, 2)] == ["out", "out"]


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


def test_a_knockout_waits_when_most_of_its_sides_drop_together():
    group = DuellingClass(2, KNOCKOUT)
    group.join("ComputerUmpire")
    group.win()
    for seat in (1, 2):
        group.drop(seat)
    group.next_throw()
    assert group.view(3).scene.pause == "cannot_continue"
    for seat in (1, 2):
        group.connect(seat)
    group.control("resume")
    assert group.prompt == "duel"
