"""What a class is shown of each other's guesses and drawings."""

import pytest

from game_rules.games.air_art.actions import TakeDown
from game_rules.games.air_art.guess_list import SHOWN, SHOWN_TO_TEACHER
from game_rules.ink.canvas import Canvas, InkOnly
from game_rules.library import Library
from game_rules.prompts import Prompt
from game_rules.protocol.commands import PutBack, Remove, UndoCorrection, Use, Void
from game_rules.room.replay import Replay
from game_rules.round import SCREEN, TEACHER
from tests.game_rules.games.air_art.test_typed_turn import playing
from tests.support.rooms import LIBRARY, Class, refused


def read_by(group, who):
    return [guess.text for guess in group.view(who).stage.guessing.guesses]


def boards_sent(group, who):
    feeds = group.room.views().feeds(group.viewer(who))
    sent = [feed.number for feed in feeds if isinstance(feed, Canvas | InkOnly)]
    assert sent == [each.number for each in group.view(who).stage.guessing.boards if each.visible]
    return sent


@pytest.mark.parametrize(
    ("any_guess", "shown"), [(False, ["rabbit"]), (True, ["rabbit", "you smell"])]
)
def test_others_see_only_a_banks_words_unless_the_teacher_allows_any(any_guess, shown):
    group = playing(guesses_on_screen=True, share_any_guess=any_guess)
    for text in ("A RÄBBIT!!", "you smell", "shit", "is it a jirafe"):
        group.guess(group.guessers[0], text)
    assert read_by(group, group.artist) == read_by(group, SCREEN) == shown
    group.control("skip")
    assert group.replays() == [Replay.SAME]


@pytest.mark.parametrize("revealed", [False, True])
def test_the_teacher_takes_a_guess_down_with_its_copies(revealed):
    group = playing(guesses_on_screen=True)
    for seat, text in zip(group.guessers, ("duck", "rabbit", "Duck"), strict=True):
        group.guess(seat, text)
    if revealed:
        group.control("skip")
    with refused("not_allowed"):
        group.send(group.artist, Use(tool=TakeDown(guess=1)))
    group.teacher(Use(tool=TakeDown(guess=1)))
    if not revealed:
        group.guess(group.guessers[1], "a duck")
    assert read_by(group, group.artist) == read_by(group, SCREEN) == ["rabbit"]


def test_pupils_are_told_who_was_right_first_and_the_wall_of_everyone():
    group = playing(SHOWN + 4, mode="together")
    *first, late, watching = group.guessers
    for seat in (*first, late):
        group.guess(seat, group.prompt)
    last = [group.view(who).stage.guessing.guesses[-1].number for who in (watching, late, SCREEN)]
    assert last == [SHOWN, SHOWN + 2, SHOWN + 2]


def test_a_guess_that_pupils_still_read_stays_on_the_teachers_list():
    group = playing()
    for text in ("duck", *map(str, range(SHOWN_TO_TEACHER))):
        group.guess(group.guessers[0], text)
        group.wait(1_000)
    assert group.view(TEACHER).stage.guessing.raw_guesses[0].public_text == "duck"


@pytest.mark.parametrize("revealed", [False, True])
def test_all_of_a_removed_pupil_goes_at_once_and_comes_back_with_them(revealed):
    group = playing(guesses_on_screen=True)
    typist, other, _ = group.guessers
    group.guess(typist, "duck")
    if revealed:
        group.control("skip")
    group.teacher(Remove(seats=[typist, group.artist]))
    for who in (other, SCREEN, TEACHER):
        stage = group.view(who).stage.model_dump_json()
        assert ("Pupil" in stage, "duck" in stage, boards_sent(group, who)) == (False, False, [])
    for seat in (typist, group.artist):
        group.teacher(PutBack(seat=seat))
    assert (read_by(group, other), boards_sent(group, SCREEN)) == (["duck"], [0])


def test_a_voided_board_stays_out_of_the_gallery():
    group = playing(mode="race")
    group.teacher(Void(round=1, team=0, note="The word was written"))
    assert boards_sent(group, TEACHER) == [1]
    group.control("skip")
    assert boards_sent(group, SCREEN) == [1]
    group.teacher(UndoCorrection(correction=1))
    assert boards_sent(group, SCREEN) == [0, 1]


@pytest.mark.parametrize("any_guess", [False, True])
@pytest.mark.parametrize("between", [" ", ", ", ""])
def test_nobody_learns_whether_the_answer_is_on_a_list(any_guess, between):
    group = playing(bank="easy", share_any_guess=any_guess)
    others = [each.text for each in LIBRARY.banks["easy"] if each.text != group.prompt]
    with_it, without, _ = group.guessers
    group.guess(with_it, between.join([*others[:4], group.prompt]))
    group.guess(without, between.join(others[:5]))
    for seat in (with_it, without):
        assert [each.verdict for each in group.view(seat).stage.guessing.guesses] == ["wrong"]


def test_the_key_words_of_several_prompts_cannot_be_tried_in_one_guess():
    bank = [Prompt(text=word, key_words=((word, "idea"),)) for word in ("echo", "luck", "time")]
    group = Class(2, library=Library({"easy": bank}, LIBRARY.recogniser))
    group.start()
    for text in ("echo luck", "luck time", "time echo"):
        with refused("one_guess_at_a_time"):
            group.guess(*group.guessers, text)
    group.guess(*group.guessers, f"is the idea {group.prompt}?")
    assert group.result.reason == "guessed"
