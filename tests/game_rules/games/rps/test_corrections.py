"""Tallies, bouts, tables and champions follow each correction, and its undoing."""

import pytest

from game_rules.games.rps.actions import Correct, Throw
from game_rules.games.rps.settings import DuelSettings, MachineSettings
from game_rules.games.rps.what_beats_what import BEATEN_BY
from game_rules.lesson import events
from game_rules.protocol.commands import Accept, Act, StrikeOut, UndoCorrection, Void
from game_rules.room.replay import Replay
from game_rules.round import SCREEN, TEACHER
from tests.support.rooms import Class, refused
from tests.support.throws import KNOCKOUT, DuellingClass, ThrowingClass


def void(group, round_number, team=None):
    group.teacher(Void(round=round_number, team=team, note="a slip"))


def undo(group):
    group.teacher(UndoCorrection(correction=group.view(TEACHER).corrections[-1].number))


def appeal(group, seat, move, round_number=1):
    group.send(seat, Act(round=round_number, action=Correct(move=move)))


def test_the_machines_tally_follows_a_void_while_the_results_are_showing():
    group = ThrowingClass(2, MachineSettings(lead_ms=40), teams=2)
    group.throw("paper", "scissors", opening_ms=500)
    before = [group.view(who) for who in (SCREEN, 1, 2)]
    void(group, 1, team=group.viewer(1).team)
    machine = group.view(SCREEN).stage.machine
    assert (machine.so_far.losses, machine.this_throw.losses, machine.predictions) == (1, 1, 1)
    assert [group.mine(seat).result.outcome for seat in (1, 2)] == ["void", "loss"]
    undo(group)
    assert [group.view(who) for who in (SCREEN, 1, 2)] == before
    group.next_throw()
    void(group, 1)
    assert group.view(SCREEN).stage.machine.so_far.losses == 0


def test_an_appeal_against_the_machine_scores_only_once_it_is_accepted():
    group = ThrowingClass(1, MachineSettings(lead_ms=40, rounds=2))
    group.throw("paper", opening_ms=500)
    appeal(group, 1, "paper")
    assert not group.logged(events.Amended), "the same move is no appeal"
    group.next_throw()
    assert group.view(1).stage.appeal.round == 1
    for _ in range(2):
        appeal(group, 1, "rock")
    assert (len(group.logged(events.Amended)), group.view(1).me.score.points) == (1, 0)
    group.teacher(Accept(round=1, seat=1))
    view = group.view(1)
    assert (view.me.score.points, view.stage.machine.so_far.wins) == (100, 1)
    assert view.stage.appeal.accepted
    undo(group)
    assert group.view(1).stage.machine.so_far.losses == 1


def test_a_tap_cannot_be_appealed_and_a_second_one_after_the_reveal_is_ignored():
    group = ThrowingClass(1, MachineSettings(), cameras=[])
    group.tap("rock")
    group.act(1, Throw(move="rock"))
    assert group.view(1).stage.appeal is None
    with refused("too_late"):
        appeal(group, 1, "paper")


def test_an_appeal_accepted_on_the_podium_rescores_the_opponent_and_takes_the_title():
    group = ThrowingClass(2, KNOCKOUT)
    for _ in range(2):
        group.throw("rock", "scissors")
        group.next_throw()
    assert [group.view(seat).verdict.fate for seat in (1, 2)] == ["champion", "out"]
    for number in (1, 2):
        appeal(group, 2, "paper", number)
        group.teacher(Accept(round=number, seat=2))
    assert [group.view(seat).me.score.points for seat in (1, 2)] == [0, 200]
    assert [group.view(seat).verdict.fate for seat in (1, 2)] == ["out", "champion"]
    assert Class(history=group.log).view(SCREEN).verdict == group.view(SCREEN).verdict


def test_an_accepted_appeal_changes_a_teams_move_on_every_page():
    group = ThrowingClass(6, DuelSettings(teams=True), teams=2)
    group.throw("paper", "rock", "paper", "rock", "scissors", "rock")
    outvoted = group.mine(5).result
    assert (outvoted.outcome, outvoted.move, outvoted.side_move) == ("win", "scissors", "paper")
    appeal(group, 1, "scissors")
    group.teacher(Accept(round=1, seat=1))
    assert [group.mine(seat).result.points for seat in range(1, 7)] == [0, 100] * 3
    own, rival = group.view(3).stage.duel.bouts[0].sides
    assert (own.move, own.wins, rival.move, rival.wins) == ("scissors", 0, "rock", 1)


@pytest.mark.parametrize("team", [None, 0, 1])
def test_voiding_an_earlier_throw_reopens_its_bout(team):
    group = DuellingClass(2, KNOCKOUT, teams=2)
    group.win(1)
    group.next_throw()
    group.win(1)
    void(group, 1, team)
    assert (group.duel().champion, group.duel(1).bouts[0].sides[0].wins) == (None, 1)
    group.next_throw()
    group.win(2)
    undo(group)
    assert group.duel().champion.name == "Pupil 1", "a throw after the deciding one is ignored"


def test_with_every_throw_void_there_is_no_champion():
    group = DuellingClass(2, KNOCKOUT)
    group.win_bouts(1)
    for number in (1, 2):
        void(group, number)
    verdict = group.view(SCREEN).verdict
    assert (verdict.champions, [each.won for each in verdict.table]) == ([], [0, 0])


@pytest.mark.parametrize("same_winner", [True, False])
def test_play_goes_back_to_a_reopened_bout_whose_winner_has_played_on(same_winner):
    group = DuellingClass(4, KNOCKOUT)
    (first, beaten), (other, _) = group.pairs
    group.win_bouts(first, other)
    group.win(first)
    void(group, 1)
    group.next_throw()
    assert group.duel().stage == 1
    for winner in [first] if same_winner else [beaten, beaten]:
        group.win(winner, other)
        group.next_throw()
    assert (group.duel().stage, set(group.pairs[0])) == (2, {winner, other})
    assert group.duel(winner).bouts[0].sides[0].wins == (1 if same_winner else 0)
    assert set(group.replays()) == {Replay.SAME}


def test_on_the_podium_only_a_correction_to_their_own_bouts_unseats_a_champion():
    group = DuellingClass(4, KNOCKOUT, teams=4)
    (champion, _), (finalist, _) = group.pairs
    group.win_bouts(champion, finalist)
    group.win_bouts(champion)
    void(group, 1, group.viewer(finalist).team)
    assert group.view(champion).verdict.fate == "champion"
    void(group, 1, group.viewer(champion).team)
    assert group.view(SCREEN).verdict.champions == []


def test_a_seat_that_is_struck_out_made_no_move_and_leaves_the_table():
    group = DuellingClass(2, KNOCKOUT)
    group.win_bouts(1)
    before = group.view(SCREEN)
    group.teacher(StrikeOut(seat=1))
    assert [each.side.name for each in group.view(SCREEN).verdict.table] == ["Pupil 2"]
    assert (group.view(2).verdict.fate, group.view(2).me.score.points) == ("champion", 200)
    undo(group)
    assert group.view(SCREEN) == before


def test_a_league_ends_on_a_whole_stage_and_is_won_by_bouts_and_not_points():
    group = DuellingClass(4, DuelSettings(rounds=3))
    (winner, loser), _ = group.pairs
    for number in range(5):
        moves = dict.fromkeys(range(1, 5), "rock") | {winner: "paper"}
        if number >= 2:  # Their bout is over, and the machine's move is already sealed.
            group.until(group.schedule.cutoff_ms)
            machines = group.flow.live.round.throwers[winner].seal.move
            moves |= {loser: BEATEN_BY[machines], winner: BEATEN_BY[BEATEN_BY[machines]]}
        group.tap(*moves.values())
        group.next_throw()
    assert group.view(loser).me.score.place == 1
    table = group.view(SCREEN).verdict.table
    assert [(e.place, e.won, e.drawn) for e in table] == [(1, 1, 0), *[(2, 0, 1)] * 2, (4, 0, 0)]
    assert [group.view(seat).verdict.fate for seat in (winner, loser)] == ["champion", None]
