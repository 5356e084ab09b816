import numpy as np
import pytest

from game_rules import bundled, limits
from game_rules.errors import UserError
from game_rules.hands.network import Layer
from game_rules.sketches.guesser import SURE_FROM, Guesser
from game_rules.sketches.network import Network
from game_rules.text.judge import Judge, Judgement
from game_rules.text.rude_words import is_rude
from server.lists.prompt_files import bundled_bank_files, read_bank

GUESSER = Guesser.bundled()
WEIGHTS = bundled.read("sketches.npz")


def round_about(angles):
    return np.column_stack([np.sin(angles), -np.cos(angles)])


def lines(*strokes):
    return [np.reshape(stroke, (-1, 2)).astype(np.float32) for stroke in strokes]


DRAWINGS = {
    "circle": [round_about(np.linspace(0, -6.4, limits.POINTS_ON_BOARD))],
    "star": [round_about(np.arange(6) * 0.8 * np.pi)],
    "house": lines([0, 4, 0, 9, 6, 9, 6, 4], [0, 4, 3, 0, 6, 4, 0, 4], [2, 9, 2, 7, 4, 7, 4, 9]),
    "ladder": lines([0, 0, 0, 10], [3, 0, 3, 10], *([0, y, 3, y] for y in (2, 4, 6, 8))),
}


@pytest.mark.parametrize("word", DRAWINGS)
def test_it_is_sure_of_a_plain_drawing(word):
    best, second, third = GUESSER.guess(DRAWINGS[word])
    assert best.word == word
    assert 1 > best.probability >= SURE_FROM > second.probability >= third.probability > 0


def test_it_keeps_quiet_about_scribbles():
    scribbles = np.random.default_rng(0).normal(size=(20, 3, 30, 2)).cumsum(axis=2)
    assert all(GUESSER.guess(list(each))[0].probability < SURE_FROM for each in scribbles)


@pytest.mark.parametrize("strokes", [[], lines([]), lines([3, 4]), lines([3, 4, 3, 4], [], [3, 4])])
def test_a_blank_board_or_a_lone_dot_gets_no_guess(strokes):
    assert GUESSER.guess(strokes) == []


@pytest.mark.parametrize("count", [2, limits.POINTS_ON_BOARD])
def test_dots_alone_get_doubtful_guesses(count):
    dots = list(np.random.default_rng(0).random((count, 1, 2)))
    assert [0 < each.probability < SURE_FROM for each in GUESSER.guess(dots)] == [True] * 3


def test_the_weights_are_small_and_read_once_when_first_needed():
    assert len(WEIGHTS) <= 2_000_000
    unread = [WEIGHTS]
    guesser = Guesser(unread.pop)
    assert unread
    assert (guesser.version, guesser.words) == (GUESSER.version, GUESSER.words)


def test_other_files_are_refused():
    words, (first, *rest) = Network.from_bytes(WEIGHTS)
    for data in [
        b"",
        WEIGHTS[:1000],
        bundled.read("hands.npz"),
        Network((), [first, *rest]).to_bytes(),
        Network(words, [Layer(first.weights, first.bias * np.nan), *rest]).to_bytes(),
    ]:
        with pytest.raises(UserError, match="not a sketch guesser"):
            Guesser(lambda data=data: data).guess(DRAWINGS["star"])


def test_each_word_wins_its_own_prompt_and_no_other():
    bank = read_bank("computer.csv", bundled_bank_files()["computer.csv"])
    assert [prompt.text for prompt in bank] == list(GUESSER.words)
    for prompt in bank:
        judge = Judge(prompt)
        assert [w for w in GUESSER.words if judge.verdict(w) is Judgement.RIGHT] == [prompt.text]
        assert not any(map(is_rude, (prompt.text, *prompt.other_answers)))
