from base64 import b64decode

import pytest

from game_rules.games.air_art.actions import Blank, Choose, Clear, Guess
from game_rules.games.air_art.settings import AirArtSettings
from game_rules.ink.canvas import Op, decode_marks
from game_rules.lesson import events
from game_rules.protocol.commands import Act, Leave, Use, Void
from game_rules.protocol.frames import Pointer
from game_rules.protocol.game_types import Practise
from game_rules.room.live_round import SECOND_THOUGHTS_MS
from game_rules.round import SCREEN, TEACHER
from tests.support.rooms import Class, refused


def playing(pupils=4, **settings):
    group = Class(pupils, teams=2)
    group.start(**{"bank": "giraffe", **settings})
    return group


def dab(group, seat):
    for pressed in (True, False):
        group.room.point(group.viewer(seat), Pointer(0.5, 0.5, pressed), group.now)


def strokes(group, who):
    """How many strokes a newcomer would be sent, for each board that they may see."""
    feeds = group.room.views().feeds(group.viewer(who))
    inks = (ink for feed in feeds if isinstance(ink := feed.snapshot(), bytes))
    return [[m.op for m in decode_marks(ink[1:])].count(Op.START) for ink in inks]


def test_guessers_score_by_speed_and_the_artist_gets_their_mean_with_zeros():
    group = playing()
    quick, slow, silent = group.guessers
    group.wait(15_000)
    group.guess(quick)
    group.wait(30_000)
    group.guess(slow)
    group.wait(15_000)
    assert group.outcomes == {
        quick: ("guessed", 175),
        slow: ("guessed", 125),
        silent: ("missed", 0),
        group.artist: ("drew", 100),
    }


def test_the_speed_part_can_be_switched_off():
    group = playing(2, speed_points=False)
    group.guess(group.guessers[0])
    assert {points for _, points in group.outcomes.values()} == {100}


def test_a_guess_at_the_deadline_is_too_late():
    group = playing()
    group.wait(60_000)
    with refused("too_late"):
        group.guess(group.guessers[0])


def test_an_answer_sent_twice_counts_once_and_never_lands_in_the_next_round():
    group = playing()
    seat = group.guessers[0]
    group.guess(seat)
    group.wait(30_000)
    group.guess(seat)
    group.next_turn()
    assert group.view(seat).me.score.points == 200
    with refused("too_late"):
        group.send(group.guessers[0], Act(round=1, action={"type": "guess", "text": "giraffe"}))


def test_a_right_guess_while_rate_limited_is_refused_aloud_and_counts_when_sent_again():
    group = playing()
    seat = group.guessers[0]
    for text in "abcde":
        group.guess(seat, text)
    with refused("slow_down"):
        group.guess(seat)
    group.wait(5_000)
    group.guess(seat)
    assert group.view(seat).stage.guessing.points == 192


def test_a_repeat_that_is_not_logged_lets_no_guess_in_that_a_replay_would_refuse():
    group = playing()
    seat = group.guessers[0]
    for text in "abcde":
        group.guess(seat, text)
    group.wait(5_000)
    group.guess(seat, "a")
    with refused("slow_down"):
        group.act(seat, Guess(text="f", made_ms=group.flow.stage_time(group.now) - 500))


@pytest.mark.parametrize("text", ["giraffe", "girafe", "is it giraffe", "shit"])
def test_telling_text_reaches_its_guesser_and_the_teacher_alone(text):
    group = playing(guesses_on_screen=True)
    typist, other, _ = group.guessers
    group.guess(typist, text)
    assert group.view(typist).stage.guessing.guesses[0].text == text
    assert group.view(TEACHER).stage.guessing.raw_guesses[0].text == text
    for who in (other, SCREEN):
        assert text not in group.view(who).model_dump_json()


@pytest.mark.parametrize("on_screen", [False, True])
def test_a_harmless_miss_is_shared_with_pupils_but_stays_off_the_screen_by_default(on_screen):
    group = playing(**({"guesses_on_screen": True} if on_screen else {}))
    group.guess(group.guessers[0], "rabbit")
    assert "rabbit" in group.view(group.artist).model_dump_json()
    assert ("rabbit" in group.view(SCREEN).model_dump_json()) == on_screen


def test_the_artist_cannot_guess_and_a_guesser_cannot_draw():
    group = playing()
    with refused("not_allowed"):
        group.guess(group.artist)
    with refused("not_now"):
        group.send(group.guessers[0], Use(tool=Clear()))
    dab(group, group.guessers[0])
    assert strokes(group, SCREEN) == [0]


def test_hints_appear_as_time_passes():
    group = playing()
    given = []
    for _ in range(3):
        given.append(sum(map(bool, group.view(SCREEN).stage.hint)))
        group.wait(25_000)
    assert given == [0, 1, 2]


def time_out(group):
    group.wait(60_000)


def artist_leaves(group):
    group.send(group.artist, Leave())


def artist_drops(group):
    group.drop(group.artist)
    group.wait(8_000)


def last_guesser_leaves(group):
    group.guess(group.guessers[0])
    group.guess(group.guessers[1])
    group.send(group.guessers[2], Leave())


def guessers_drop(group):
    for seat in group.guessers:
        group.drop(seat)
    group.wait(8_000)


@pytest.mark.parametrize(
    ("mishap", "reason"),
    [
        (time_out, "time_up"),
        (artist_leaves, "artist_left"),
        (artist_drops, "artist_dropped"),
        (last_guesser_leaves, "guessers_left"),
        (guessers_drop, "guessers_dropped"),
    ],
)
def test_however_the_last_turn_ends_the_word_is_revealed_and_play_moves_on(mishap, reason):
    group = playing(rounds=1)
    mishap(group)
    assert group.view(SCREEN).stage.prompt == "giraffe"
    assert group.result.reason == reason
    group.wait(7_000)
    assert group.view(SCREEN).scene.phase == "podium"


def test_an_artist_who_is_back_within_8_seconds_carries_on():
    group = playing()
    group.drop(group.artist)
    group.wait(7_999)
    group.connect(group.artist)
    group.wait(20_000)
    assert group.view(group.artist).stage.brush


def test_multiple_choice_opens_after_typing_with_one_try_and_no_speed_part():
    group = playing(bank="easy", multiple_choice=True)
    right, wrong, _ = group.guessers
    assert group.view(SCREEN).stage.choices == []
    group.wait(60_000)
    choices = group.view(SCREEN).stage.choices
    assert len(set(choices)) == 4
    answer = choices.index(group.prompt)
    with refused("too_late"):
        group.guess(right)
    group.act(right, Choose(choice=answer))
    for _ in range(2):  # A double tap.
        group.act(wrong, Choose(choice=(answer + 1) % 4))
    with refused("too_late"):
        group.act(wrong, Choose(choice=answer))
    group.wait(10_000)
    assert (group.outcomes[right], group.outcomes[wrong]) == (("guessed", 100), ("missed", 0))


def test_ink_is_taken_only_while_the_turn_runs():
    group = Class(2)
    group.begin(AirArtSettings())
    dab(group, group.artist)
    group.wait(5_000)
    dab(group, group.artist)
    group.control("pause")
    dab(group, group.artist)
    group.control("skip")
    dab(group, group.artist)
    assert strokes(group, SCREEN) == [1]


def test_only_the_artist_is_asked_to_stream():
    group = playing()
    assert [bool(group.view(seat).camera) for seat in (group.artist, *group.guessers)] == [
        1,
        0,
        0,
        0,
    ]


def test_the_teacher_can_require_the_camera():
    group = playing(camera_only=True)
    with refused("camera_only"):
        dab(group, group.artist)


def test_blanking_clears_the_board_at_once_and_the_log_keeps_the_ink():
    group = playing(variation="vanishing")
    dab(group, group.artist)
    assert group.view(SCREEN).stage.ink_life_ms
    group.teacher(Blank(board=0))
    assert strokes(group, SCREEN) == [0]
    group.control("skip")
    (recorded,) = group.logged(events.Recorded)
    assert Op.START in {mark.op for mark in decode_marks(b64decode(recorded.base64))}


def test_a_race_keeps_each_board_and_its_guesses_in_its_team_until_the_reveal():
    group = playing(mode="race", guesses_on_screen=True)
    (red,), (blue,) = (group.with_part("guesser", team) for team in (0, 1))
    dab(group, group.with_part("artist", 0)[0])
    group.guess(red, "rabbit")
    assert [strokes(group, who) for who in (red, blue, SCREEN)] == [[1], [0], []]
    assert all("rabbit" not in group.view(who).model_dump_json() for who in (blue, SCREEN))
    group.guess(red)
    assert group.view(SCREEN).stage.prompt is None
    group.guess(blue)
    assert strokes(group, SCREEN) == [1, 0]


def test_voiding_a_written_word_in_a_race_costs_that_team_alone():
    group = playing(6, mode="race")
    group.guess(group.with_part("guesser", 0)[0])
    group.teacher(Void(round=1, team=0, note="The word was written"))
    for seat in group.with_part("guesser", 1):
        group.guess(seat)
    group.wait(SECOND_THOUGHTS_MS)
    assert [team.score.points for team in group.view(SCREEN).scene.teams] == [0, 200]


def test_practice_is_private_and_streams_only_while_open():
    group = Class(2)
    group.send(1, Use(tool=Practise(on=True)))
    dab(group, 1)
    assert [strokes(group, who) for who in (1, 2, SCREEN)] == [[1], [], []]
    assert group.view(1).camera
    group.send(1, Use(tool=Practise(on=False)))
    assert not group.view(1).camera


def test_a_lifted_pen_shows_to_its_artist_alone():
    group = Class(2)
    group.start()
    whos = (group.artist, *group.guessers, SCREEN)
    feeds = [group.room.views().feeds(group.viewer(who))[0] for who in whos]
    for pressed in (False, True, False, False):
        group.room.point(group.viewer(group.artist), Pointer(0.5, 0.5, pressed), group.now)
    assert feeds[1] is feeds[2]
    assert [[mark.op for mark in decode_marks(feed.drain()[1:])] for feed in feeds[:2]] == [
        [Op.HOVER, Op.START, Op.HOVER, Op.HOVER],
        [Op.START, Op.AWAY],
    ]
