"""Plays random inputs, drops and deadlines against a room."""

from contextlib import suppress
from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from game_rules.games.air_art.actions import Award, Begin, Blank, Choose, Clear, Undo
from game_rules.games.air_art.settings import AirArtSettings
from game_rules.ink.canvas import Canvas, InkOnly
from game_rules.lesson import events
from game_rules.prompts import Prompt
from game_rules.protocol import commands
from game_rules.protocol.frames import Pointer
from game_rules.refusal import Refusal
from game_rules.room.replay import Replay
from game_rules.round import SCREEN, TEACHER
from tests.support.rooms import LIBRARY, Class

# Far enough apart that a guess at one is never close to another.
SECRETS = ["xylophone", "quadrupeds", "jackfruit", "wizardry", "bivouacking", "pterodactyl"]
SECRET_LIBRARY = replace(LIBRARY, banks={"easy": [Prompt(text=text) for text in SECRETS]})

seats = st.integers(1, 8)
teams = st.integers(0, 2)
game_settings = st.builds(
    AirArtSettings,
    mode=st.sampled_from(["together", "turns", "race"]),
    one_camera=st.sampled_from([False, False, False, True]),
    rounds=st.integers(2, 4),
    turn_seconds=st.just(20),
    multiple_choice=st.booleans(),
    guesses_on_screen=st.booleans(),
    variation=st.sampled_from(["none", "surprise"]),
)
teacher_commands = st.one_of(
    st.builds(commands.Control, do=st.sampled_from(["pause", "resume", "resume", "skip", "start"])),
    st.builds(commands.Remove, seats=st.lists(seats, max_size=1)),
    st.builds(commands.Excuse, seat=seats, excused=st.booleans()),
    st.builds(commands.MoveToTeam, seat=seats, team=teams),
    st.builds(commands.MakeTeams, teams=st.integers(1, 3), shuffle=st.booleans()),
    st.builds(commands.Void, round=st.integers(1, 3), team=st.none() | teams, note=st.just("why")),
    st.builds(Blank, board=teams),
)
guesses = st.tuples(st.just("guess"), seats, st.sampled_from(["{}", "is it {}", "{}s", "horse"]))
waits = st.tuples(st.just("wait"), st.sampled_from([1, 900, 5_000, 8_000, 20_000]))
steps = st.lists(
    st.one_of(
        guesses,
        guesses.map(tuple),  # Twice as likely, or few turns would be won.
        waits,
        waits.map(tuple),
        st.tuples(st.sampled_from(["drop", "connect", "draw"]), seats),
        st.tuples(st.sampled_from(["join", "stall", "restart"])),
        st.tuples(st.just("act"), seats, st.builds(Choose, choice=st.integers(0, 3))),
        st.tuples(
            st.just("act"), st.just(TEACHER), st.just(Begin()) | st.builds(Award, team=teams)
        ),
        st.tuples(st.just("send"), st.just(TEACHER) | seats, teacher_commands),
        st.tuples(
            st.just("send"),
            seats,
            st.sampled_from(
                [commands.Use(tool=Undo()), commands.Use(tool=Clear()), commands.Leave()]
            ),
        ),
    ),
    min_size=30,
    max_size=80,
)


def take_step(group, name, *arguments):
    match name, arguments:
        case "guess", (seat, pattern):
            group.guess(seat, pattern.format(group.prompt if group.room.lesson.round else "x"))
        case "draw", (seat,):
            group.room.point(group.viewer(seat), Pointer(0.5, 0.5, True), group.now)
        case "connect", (seat,):
            group.connect(group.viewer(seat).seat)
        case "join", ():
            group.join("")
        case "stall", ():
            group.room.interrupt(group.now)
        case "restart", ():
            group = Class(history=group.log, library=SECRET_LIBRARY)
            for seat in group.room.lesson.roster.seated:
                group.connect(seat.id)
            with suppress(Refusal):
                group.control("resume")
        case _:
            getattr(group, name)(*arguments)
    return group


def play(settings, script, after_each_step=lambda group: None):
    group = Class(6, teams=2, library=SECRET_LIBRARY)
    with suppress(Refusal):
        group.begin(settings)
    for step in script:
        logged = len(group.log)
        try:
            group = take_step(group, *step)
        except Refusal:
            assert len(group.log) == logged, "a refused input changed the room"
        after_each_step(group)
    return group


def check_secrets(group):
    lesson = group.room.lesson
    running = lesson.open_round
    parts = {each.seat: each for each in running.entrants} if running else {}
    for who in (SCREEN, *(seat.id for seat in lesson.roster.seated)):
        view = group.view(who)
        assert "secret-" not in view.model_dump_json(), "a seed or token was sent"
        if running and view.stage.phase != "choosing":
            drawing = who in parts and parts[who].part == "artist"
            guessing = view.stage.guessing
            not_own = guessing.model_copy(
                update={"guesses": [g for g in guessing.guesses if not g.mine]}
            )
            told = view.model_copy(
                update={"stage": view.stage.model_copy(update={"guessing": not_own})}
            )
            leaked = {secret for secret in SECRETS if secret in told.model_dump_json()}
            assert leaked <= ({running.prompt} if drawing else set())
            if news := group.room.views().news(group.viewer(who)):
                assert not news.raw_guess
                assert news.guess in guessing.guesses, "news tells more than a view would"
        if running and view.stage.mode == "race":
            feeds = group.room.views().feeds(group.viewer(who))
            boards = {feed.number for feed in feeds if isinstance(feed, Canvas | InkOnly)}
            own_team = parts[who].team if who in parts else group.viewer(who).team
            assert boards <= {running.setup.get("hosts", {}).get(str(own_team), own_team)}


@given(game_settings, steps)
def test_no_secret_reaches_the_wrong_role(settings, script):
    play(settings, script, check_secrets)


@given(game_settings, steps)
def test_the_same_inputs_give_the_same_events_and_the_log_replays(settings, script):
    group = play(settings, script)
    assert play(settings, script).log == group.log

    assert group.replays() == [
        Replay.IMPOSSIBLE if ended.reason == "restart" else Replay.SAME
        for ended in group.logged(events.RoundEnded)
    ]
