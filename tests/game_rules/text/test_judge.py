import pytest

from game_rules.prompts import Judging, Prompt
from game_rules.text.judge import Judge, Judgement
from game_rules.text.spelling import Spelling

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
    assert verdict(prompt, guess) is Judgement.RIGHT


@pytest.mark.parametrize(
    ("prompt", "guess"),
    [
        ("かぎ", "かき"),
        ("мой", "мои"),
        ("giraffe", "girafe"),
        ("giraffe", "jirafe"),
        ("ice cream", "cream"),
        (SCENE, "a kitten"),
    ],
)
def test_is_close_but_does_not_win(prompt, guess):
    assert verdict(prompt, guess) is Judgement.CLOSE


@pytest.mark.parametrize(
    "guess", ["itsagiraffeok", "xxgirafexx", "gira", "shit", "is it a jirafe?", "dog giraffe pig"]
)
def test_a_buried_answer_or_a_rude_word_is_withheld(guess):
    assert verdict("giraffe", guess) is Judgement.WITHHELD


@pytest.mark.parametrize(("prompt", "guess"), [("giraffe", "horse"), ("❤", "?"), ("犬", "猫")])
def test_an_ordinary_miss_can_be_shared(prompt, guess):
    assert verdict(prompt, guess) is Judgement.WRONG


@pytest.mark.parametrize(
    "guess", ["\ufdfa" * 80, "\u2474" * 80, " ".join(map(chr, range(0x4E00, 0x4E28)))]
)
def test_a_guess_makes_few_phrases_however_it_folds(guess):
    assert len(Spelling(Judging()).phrases(guess, 10)) <= 400
    assert verdict(SCENE, guess) is Judgement.WRONG
