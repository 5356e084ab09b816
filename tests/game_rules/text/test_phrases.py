import pickle

import pytest

from game_rules.errors import UserError
from game_rules.text.catalogue import Catalogue, Phrase


@pytest.mark.parametrize(
    ("language", "count", "said"),
    [
        ("en", 0, "0 rounds"),
        ("en", 12_000, "12,000 rounds"),
        ("fr", 0, "0 manche"),
        ("fr", 1_000_000, "1\u202f000\u202f000 manches"),
        ("ar", 2, "جولتان"),
        ("ar", 3, "3 جولات"),
        ("ar", 11, "11 جولة"),
    ],
)
def test_plurals_and_numbers_go_by_language(language, count, said):
    assert Phrase("rounds", count=count).worded(language) == said


def test_lists_and_decimals_go_by_language():
    champions = Phrase("verdict.duel.champions", names=["Ana", "Ben", Phrase("team.red")])
    assert champions.worded("de").endswith("Ana, Ben und Rot.")
    assert "2,5 s" in Phrase("why.art.guessed", seconds=2.5).worded("es")


def test_a_name_is_fenced_off_only_where_directions_mix():
    def said(name, language):
        return Phrase("correction.struck_out", name=name).worded(language)

    assert "\u2068ليلى 2\u2069" in said("ليلى 2", "en")
    assert "\u2068Sam!\u2069" in said("Sam!", "ar")
    assert said("{Sam}", "en") == "The rounds of {Sam} are struck out."


def test_what_is_not_translated_is_said_in_english():
    files = {"en": b'{"a": "A", "b": "B", "c": "C"}', "de": b'{"a": "Ah", "b": ""}'}
    catalogue = Catalogue(lambda language: [files[language]])
    assert [catalogue.word(Phrase(key), "de") for key in "abc"] == ["Ah", "B", "C"]


def test_an_error_crosses_from_another_process_before_it_is_worded():
    error = pickle.loads(pickle.dumps(UserError(Phrase("history.no_room", code="BCDFG"))))
    assert str(error).startswith("There is no room BCDFG")
    assert error.worded("es").startswith("No hay ninguna sala BCDFG")


def test_a_fault_that_has_only_english_words_says_so():
    assert UserError("Disk full.").worded("en") == "Disk full."
    assert UserError("Disk full.").worded("de").endswith("Englisch: Disk full.")
