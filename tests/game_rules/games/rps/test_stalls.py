"""A move that was made in time loses nothing by a stall, and gains nothing by claiming one."""

import pytest

from game_rules.games.rps.actions import AllSent, Throw
from game_rules.games.rps.bouts import MOST_STALLS
from game_rules.games.rps.delivery import WAIT_AFTER_HOLD_MS
from game_rules.games.rps.in_words import explain
from game_rules.games.rps.settings import DuelSettings, MachineSettings
from game_rules.room.replay import Replay
from tests.support.throws import KNOCKOUT, DuellingClass, ThrowingClass

STALLS = pytest.mark.parametrize(
    ("from_ms", "for_ms"), [(-1500, 3000), (-400, 1000), (-50, 1000), (-50, 3000)]
)
"""From the reveal."""


def stalled(group, seat, sent, from_ms, for_ms):
    """All that the seat sends during the stall arrives as it ends."""
    from_ms += group.schedule.reveal_ms
    during = range(from_ms, from_ms + for_ms)
    late = [(during.stop if at_ms in during else at_ms, *rest) for at_ms, *rest in sent]
    noticed, caught_up = group.stall(seat, during.start, during.stop)
    return [noticed, *late, caught_up]


def taps(group, seat, move, after_reveal_ms=0):
    """As a page with no camera does."""
    made_ms = group.schedule.reveal_ms + after_reveal_ms
    tap = Throw(move=move, made_ms=made_ms, link_delay_ms=20)
    return [(group.schedule.start_ms, seat, AllSent()), (made_ms, seat, tap)]


def sends(group, how, move):
    return taps(group, 1, move) if how == "touch" else group.frames(1, move)


def explained(group, seat=1):
    return " ".join(map(str, explain(None, group.result.outcomes[seat - 1], str)))


@STALLS
@pytest.mark.parametrize("how", ["touch", "camera"])
def test_against_the_machine_a_stalled_move_counts(how, from_ms, for_ms):
    group = ThrowingClass(1, MachineSettings(), cameras=[1] * (how == "camera"))
    group.stream(stalled(group, 1, sends(group, how, "paper"), from_ms, for_ms))
    facts = group.facts()
    assert (facts["scored_move"], facts["input"], facts["confirmed"]) == ("paper", how, False)
    assert group.replays() == [Replay.SAME]


def test_an_early_tap_beside_a_camera_counts_though_a_stall_hid_it():
    group = ThrowingClass(1, MachineSettings(lead_ms=200))
    made_ms = group.schedule.cutoff_ms - 50
    tap = [(made_ms, 1, AllSent(tapped=True)), (made_ms, 1, Throw(move="paper", made_ms=made_ms))]
    group.stream(stalled(group, 1, tap + group.frames(1, "rock"), -300, 2000))
    assert (group.facts()["move"], group.facts()["input"]) == ("paper", "touch")


def test_the_machines_move_stays_shut_while_one_who_missed_the_beat_is_asked():
    group = ThrowingClass(2, MachineSettings(), cameras=[])
    idle = [(0, 1, AllSent()), (0, 1, AllSent(until="end"))]
    group.stream(stalled(group, 1, idle, -2500, 3000) + taps(group, 2, "rock"))
    assert (group.mine(1).can_throw, group.mine(2).result) == (True, None)
    group.act(1, Throw(move="paper"))
    assert (group.facts()["move"], group.facts()["input"]) == ("paper", "touch")


def test_a_link_that_stays_down_is_named_and_is_waited_for_only_once():
    group = ThrowingClass(1, MachineSettings(), cameras=[])
    group.stream([(group.schedule.reveal_ms, 1, group.drop)])
    assert group.result.at_ms - group.schedule.end_ms == pytest.approx(WAIT_AFTER_HOLD_MS, abs=40)
    assert "connection" in explained(group)
    group.join("Another")
    group.next_throw()
    group.tap(None, "rock")
    assert group.result.at_ms == group.schedule.end_ms


@pytest.mark.parametrize("first", [[], ["pause"]])
def test_a_skip_ends_the_wait_for_a_stalled_pupil_and_keeps_everyone_elses_throw(first):
    group = ThrowingClass(2, MachineSettings(), cameras=[2])
    skip = [(group.schedule.end_ms + 1_000, 1, lambda _: [*map(group.control, [*first, "skip"])])]
    group.stream([(group.schedule.reveal_ms, 1, group.drop), *group.frames(2, "paper"), *skip])
    assert (group.result.reason, group.result.at_ms) == ("thrown", group.schedule.end_ms + 1_000)
    assert (group.facts(1)["no_move"], group.facts(2)["scored_move"]) == ("connection", "paper")
    assert group.replays() == [Replay.SAME]


def test_frames_that_a_drop_cut_short_are_not_read_as_the_move():
    group = ThrowingClass(1, MachineSettings())
    dropped_ms = group.schedule.reveal_ms + 60
    still_a_fist = [each for each in group.frames(1, "rock") if each[0] < dropped_ms]
    group.stream([*still_a_fist, (dropped_ms, 1, group.drop), (dropped_ms + 999, 1, group.connect)])
    group.act(1, Throw(move="paper"))
    assert group.facts()["scored_move"] == "paper"


@STALLS
@pytest.mark.parametrize("how", ["touch", "camera"])
def test_in_a_duel_a_stalled_move_never_counts_and_is_thrown_again(how, from_ms, for_ms):
    group = ThrowingClass(2, KNOCKOUT, cameras=[1] * (how == "camera"))
    sent = stalled(group, 1, sends(group, how, "paper"), from_ms, for_ms)
    group.stream(sent + taps(group, 2, "rock"))
    assert group.outcomes == {1: ("replayed", 0), 2: ("replayed", 0)}
    assert "stalled" in explained(group)
    assert group.replays() == [Replay.SAME]


def test_a_stall_does_not_use_up_the_one_replay_and_cannot_hold_a_bout_for_ever():
    group, outcomes = ThrowingClass(2, KNOCKOUT, cameras=[1]), []
    for has_stall in [True, False, *[True] * MOST_STALLS]:
        sent = stalled(group, 1, taps(group, 1, "paper"), -50, 1000) if has_stall else []
        group.stream(sent + taps(group, 2, "rock"))
        outcomes.append(group.outcomes[2][0])
        group.next_throw()
    assert outcomes == [*["replayed"] * (MOST_STALLS + 1), "win"]


def test_a_stall_excuses_no_late_tap_and_takes_back_no_move_that_arrived():
    group = DuellingClass(2, KNOCKOUT)
    group.stream(stalled(group, 1, taps(group, 1, "paper", 300), 0, 1000) + taps(group, 2, "rock"))
    assert group.outcomes[1] == ("late", 0)
    group.next_throw()
    losing = stalled(group, 1, taps(group, 1, "scissors"), 50, 1000)
    group.stream([*losing[:-1], *taps(group, 2, "rock")])
    assert group.outcomes[1] == ("loss", 0)


def test_the_odd_one_out_has_a_stalled_tap_counted():
    group = DuellingClass(3, DuelSettings())
    (odd,) = (first for first, second in group.pairs if second is None)
    group.stream(stalled(group, odd, taps(group, odd, "paper"), -50, 2000))
    assert group.facts(odd)["side_move"] == "paper"


@pytest.mark.parametrize(("others", "outcome"), [("paper", "win"), ("scissors", "replayed")])
def test_a_team_throws_again_only_if_the_lost_vote_could_have_mattered(others, outcome):
    group = DuellingClass(6, DuelSettings(teams=True), teams=2)
    moves = {2: "rock", 3: "paper", 4: "rock", 5: others, 6: "rock"}
    sent = [each for seat, move in moves.items() for each in taps(group, seat, move)]
    group.stream(stalled(group, 1, taps(group, 1, "paper"), -50, 2000) + sent)
    assert [group.outcomes[seat][0] for seat in (1, 3)] == [outcome] * 2
    assert group.replays() == [Replay.SAME]
