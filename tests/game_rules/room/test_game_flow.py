from game_rules.games.air_art.settings import AirArtSettings
from game_rules.games.rps.settings import DuelSettings
from game_rules.lesson import events
from game_rules.protocol.commands import Configure, Control, Lock
from game_rules.round import SCREEN, TEACHER
from tests.support.rooms import Class, refused


def test_a_pause_stops_the_clock_and_the_guessing():
    group = Class(2)
    group.start()
    group.control("pause")
    group.wait(600_000)
    with refused("paused"):
        group.guess(group.guessers[0])
    group.control("resume")
    group.guess(group.guessers[0])
    assert group.outcomes[group.guessers[0]] == ("guessed", 200)


def test_a_phone_that_sleeps_for_a_minute_keeps_its_seat_team_and_score():
    group = Class(4)
    group.start()
    seat = group.guessers[0]
    group.guess(seat)
    team = group.view(seat).me.team
    group.drop(seat)
    group.wait(60_000)
    group.connect(group.admission.resume(group.tokens[seat]).seat)
    me = group.view(seat).me
    assert (me.team, me.score.points, me.connected) == (team, 200, True)


def test_a_late_joiner_is_placed_reported_and_absent_from_earlier_rounds():
    group = Class(5)
    group.start()
    group.next_turn()
    group.next_turn()
    late = group.join("Late")
    assert group.view(late).me.team == 1
    assert group.view(late).stage.guessing.part == "watcher"
    assert group.view(TEACHER).notes[-1].late
    group.next_turn()
    group.control("skip")
    rounds = group.logged(events.RoundEnded)
    assert [late in {o.seat for o in each.outcomes} for each in rounds] == [0, 0, 0, 1]


def test_a_stall_voids_the_round_and_gives_the_turn_back():
    group = Class(3)
    group.start(rounds=1)
    group.guess(group.guessers[0])
    group.room.interrupt(group.now)
    group.wait(3_600_000)
    view = group.view(SCREEN)
    assert view.scene.pause == "stalled"
    assert {seat.score.points for seat in view.seats} == {0}
    group.control("resume")
    shown = group.view(SCREEN).scene.round
    assert (shown.id, shown.number) == (2, 1)


def test_a_stall_during_a_pause_costs_nothing():
    group = Class(3)
    group.start()
    group.control("pause")
    group.room.interrupt(group.now)
    assert not group.logged(events.RoundVoided)


def test_the_game_waits_rather_than_burn_rounds_when_the_class_drops():
    group = Class(3)
    group.start()
    for seat in (1, 2, 3):
        group.drop(seat)
    for _ in range(10):
        group.wait(60_000)
    assert group.view(SCREEN).scene.pause == "cannot_continue"
    assert len(group.logged(events.RoundStarted)) == 1


def test_a_room_is_restored_from_its_events_with_the_open_round_void():
    before = Class(3)
    before.start(rounds=2)
    for seat in before.guessers:
        before.guess(seat)
    before.next_turn()
    before.guess(before.guessers[0])

    after = Class(history=before.log)
    assert [seat.score.points for seat in after.view(SCREEN).seats] == [200] * 3
    assert (after.result.round, after.result.reason) == (2, "restart")
    for token in before.tokens.values():
        after.connect(after.admission.resume(token).seat)
    after.control("resume")
    assert after.view(SCREEN).scene.round.number == 2
    assert len({each.prompt for each in after.logged(events.RoundStarted)}) == 3


def test_a_game_begun_under_other_rules_is_restored_to_its_podium():
    before = Class(2)
    before.start()
    before.guess(before.guessers[0])
    history = [
        event.model_copy(update={"settings": {"unknown": 1}})
        if event.type == "game_started"
        else event
        for event in before.log
    ]
    view = Class(history=history).view(SCREEN)
    assert (view.scene.phase, view.seats[0].score.points) == ("podium", 200)


def test_only_the_teacher_runs_the_room():
    group = Class(2)
    for who in (1, SCREEN):
        for command in (Control(do="start"), Lock(locked=True)):
            with refused("not_allowed"):
                group.send(who, command)


def test_a_podium_that_was_left_does_not_come_back_with_a_restart():
    group = Class(4)
    group.start()
    group.control("end_game")
    assert Class(history=group.log).view(SCREEN).scene.phase == "podium"
    group.control("lobby")
    assert Class(history=group.log).view(SCREEN).scene.phase == "lobby"


def test_every_games_settings_outlive_a_restart_at_the_podium():
    group = Class(2)
    duel, art = DuelSettings(format="bracket"), AirArtSettings(bank="hard", rounds=2)
    group.teacher(Configure(settings=duel))
    group.begin(art)
    group.control("end_game")
    next_game = Class(history=group.log).view(TEACHER).next_game
    assert next_game.chosen == art
    assert duel in next_game.games
