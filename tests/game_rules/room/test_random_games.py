"""Random lessons of the games that have no drawing: nothing raises, and the log replays."""

from base64 import b64decode
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from clients.games.finger_maths.simulated_pupil import hands_showing
from clients.simulated.hand import camera_frame
from game_rules.games.all_games import RULES
from game_rules.games.finger_maths.actions import Answer
from game_rules.games.finger_maths.settings import FingerMathsSettings
from game_rules.games.rps.actions import Correct, Throw
from game_rules.games.rps.report import throw_reports
from game_rules.games.rps.settings import DuelSettings, MachineSettings
from game_rules.lesson import events
from game_rules.lesson.lesson import Lesson
from game_rules.protocol import commands
from game_rules.refusal import Refusal
from game_rules.room.replay import Replay
from game_rules.round import SCREEN, TEACHER
from game_rules.throws.moves import MOVES
from tests.support.rooms import LIBRARY, Class

seats, moves = st.integers(1, 5), st.sampled_from(MOVES)
games = st.one_of(
    st.builds(MachineSettings, predictor=st.sampled_from(["ours", "classic"])),
    st.builds(DuelSettings, teams=st.booleans(), format=st.sampled_from(["league", "bracket"])),
    st.builds(FingerMathsSettings, own_pace=st.booleans(), rounds=st.just(3)),
)
actions = st.one_of(
    st.builds(Throw, move=moves),
    st.builds(Correct, move=moves),
    st.builds(Answer, number=st.integers(0, 10)),
)
teachers = st.one_of(
    st.builds(commands.Control, do=st.sampled_from(["pause", "resume", "skip", "start"])),
    st.builds(commands.Excuse, seat=seats, excused=st.booleans()),
    st.builds(commands.Void, round=st.integers(1, 4), note=st.just("why")),
)
steps = st.one_of(
    st.tuples(st.just("wait"), st.sampled_from([300, 1_500, 3_000, 8_000])),
    st.tuples(st.just("act"), seats, actions),
    st.tuples(st.just("hold_up"), seats, st.sampled_from([0, 1, 2, 5])),
    st.tuples(st.just("teacher"), teachers),
    st.tuples(st.sampled_from(["drop", "return", "leave"]), seats),
    st.tuples(st.sampled_from(["join", "stall", "restart"])),
)


def take_step(group, name, *arguments):
    match name, arguments:
        case "hold_up", (seat, count):
            for _ in range(25):
                group.wait(100)
                group.show(seat, camera_frame(hands_showing(count), group.now))
        case "return", (seat,):
            group.connect(group.viewer(seat).seat)
            group.send(seat, commands.Camera(on=True))
        case "leave", (seat,):
            group.send(seat, commands.Leave())
        case "join", ():
            group.join("", "")
        case "stall", ():
            group.room.interrupt(group.now)
        case "restart", ():
            group = Class(history=group.log)
            for seat in group.room.lesson.roster.seated:
                group.connect(seat.id)
        case _:
            getattr(group, name)(*arguments)
    return group


@settings(max_examples=40)
@given(games, st.lists(steps, min_size=25, max_size=50))
def test_any_lesson_can_be_shown_replayed_and_reported(game, script):
    group = Class(4, teams=2)
    group.begin(game)
    for step in script:
        with suppress(Refusal):
            group = take_step(group, *step)
        for who in (SCREEN, TEACHER, *(seat.id for seat in group.room.lesson.roster.seated)):
            group.view(who)
    assert Replay.DIFFERENT not in group.replays()

    lesson = Lesson(RULES)
    for event in group.log:
        lesson.apply(event)
    names = {seat.id: seat.names for seat in lesson.roster.seats.values()}
    tapes = {(e.round, e.seat): b64decode(e.base64) for e in group.logged(events.Recorded)}
    found = throw_reports(lesson.results.rounds.values(), names, tapes, LIBRARY.predictor)
    assert all(report.pupils for report in found.reports)
