import pytest

from game_rules import limits
from game_rules.text.names import made_up_names, name_key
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


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("fr", "Merde"),
        ("fr", "ta gueule"),
        ("fr", "encule"),
        ("es", "m1erda"),
        ("es", "hijo de puta"),
        ("de", "SCHEISSE"),
        ("de", "Arschloch"),
        ("ar", "شرموطة"),
    ],
)
def test_a_language_is_filtered_only_where_it_is_in_use(language, text):
    assert is_rude(text, [language])
    assert not is_rude(text)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "a hit"),
        ("en", "S M"),
        ("en", "Shota"),
        ("es", "pan con queso"),
        ("es", "gato negro"),
        ("es", "Concha"),
        ("fr", "une pédale"),
        ("de", "mit den Vögeln"),
        ("ar", "جاد"),
        ("ar", "Priya Sharma"),
    ],
)
def test_an_everyday_word_or_name_passes(language, text):
    assert not is_rude(text, [language])


@pytest.mark.parametrize("language", ["en", "fr", "es", "de", "ar"])
def test_there_are_made_up_names_for_a_full_room_and_none_is_rude(language):
    names = made_up_names(language)
    assert len({*map(name_key, names)}) > 3 * limits.PLAYERS
    assert not is_rude(" ".join({word for name in names for word in name.split()}), [language])
