import pytest

from game_rules.air_art.guesses import Judge, Verdict
from game_rules.air_art.prompts import Prompt

SCENE = Prompt(
    text="a cat on a skateboard", key_words=(("cat", "kitten"), ("skateboard", "skate board"))
)


def verdict(prompt, guess):
    return Judge(Prompt(text=prompt) if isinstance(prompt, str) else prompt).verdict(guess)


@pytest.mark.parametrize(
    ("prompt", "guess"),
    [
        ("ice cream", "icecream"),
        ("ice cream", "Ice-Cream "),
        ("ice cream", "an ice cream!"),
        ("café", "cafe"),
        ("cafe", "cafe\u0301"),
        ("Straße", "STRASSE"),
        ("AC/DC", "acdc"),
        ("ışık", "IŞIK"),
        ("İstanbul", "istanbul"),
        ("Łódź", "lodz"),
        ("かぎ", "かき\u3099"),
        ("the moon", "moon"),
        ("A frame", "aframe"),
        ("cat", "ｃａｔ"),
        ("cat", "c\u200bat"),
        ("❤", "❤\ufe0f"),
        (Prompt(text="rabbit", other_answers=("bunny",)), "The Bunny"),
        (SCENE, "kittens riding a skate board"),
        (SCENE, "skateboard cat"),
    ],
)
def test_wins(prompt, guess):
    assert verdict(prompt, guess) is Verdict.RIGHT


@pytest.mark.parametrize(
    ("prompt", "guess"),
    [
        ("かぎ", "かき"),
        ("мой", "мои"),
        ("giraffe", "girafe"),
        ("giraffe", "jirafe"),
        ("giraffe", "is it giraffe"),
        ("giraffe", "is it a girafe?"),
        ("cat", "dog cat pig hen"),
        ("ice cream", "cream"),
        (SCENE, "a kitten"),
    ],
)
def test_is_close_but_does_not_win(prompt, guess):
    assert verdict(prompt, guess) is Verdict.CLOSE


@pytest.mark.parametrize("guess", ["itsagiraffeok", "xxgirafexx", "gira", "shit"])
def test_a_buried_answer_or_a_rude_word_is_withheld(guess):
    assert verdict("giraffe", guess) is Verdict.WITHHELD


@pytest.mark.parametrize(("prompt", "guess"), [("giraffe", "horse"), ("❤", "?"), ("犬", "猫")])
def test_an_ordinary_miss_can_be_shared(prompt, guess):
    assert verdict(prompt, guess) is Verdict.WRONG
