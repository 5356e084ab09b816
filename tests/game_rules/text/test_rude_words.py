import pytest

from game_rules import bundled
from game_rules.text.rude_words import is_rude


@pytest.mark.parametrize(
    "text", ["shit", "SH1T", "shiiiit", "f u c k", "xxfuckxx", "big a$$", "shit2"]
)
def test_a_rude_word_is_caught_in_its_usual_disguises(text):
    assert is_rude(text)


@pytest.mark.parametrize(
    "name",
    [
        "Cassandra",
        "Scunthorpe",
        "Dick",
        "Hancock",
        "Yamashita",
        "Harshit",
        "Analise",
        "Bob",
        "Sam 455",
    ],
)
def test_a_real_name_passes(name):
    assert not is_rude(name)


def test_no_made_up_name_is_rude():
    assert not is_rude(
        (bundled.read("words/adjectives.txt") + bundled.read("words/animals.txt")).decode()
    )
