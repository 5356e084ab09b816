import subprocess
import sys
from random import Random

import pytest

from game_rules import limits
from game_rules.text.folding import squash, words
from game_rules.text.names import check_allowed, distinct_names, name_key, names_meant
from game_rules.text.rude_words import is_rude
from tests.support.rooms import refused


@pytest.mark.parametrize(
    ("name", "twin"),
    [
        ("Sam Lee", "Sаm Lee"),
        ("Sam Lee", "Ѕаm Lее"),
        ("Tom", "ТОМ"),
        ("Eva", "Eνa"),
        ("Ian", "Ιan"),
        ("Zoë", "Zoё"),
        ("Greg", "𝐆reɡ"),
        ("Игорь", "Игoрь"),
        ("Анна", "АННА"),
        ("Νίκος", "Nίκoς"),
    ],
)
def test_look_alike_letters_make_no_twin(name, twin):
    assert distinct_names([twin], [name], Random(0)) == [f"{twin} 2"]
    assert names_meant(twin, [name, "Bo"]) == [name]


def test_a_capital_i_does_not_pass_for_an_l():
    assert distinct_names(["AIex", "Ian"], ["Alex", "Lan"], Random(0)) == ["AIex 2", "Ian"]
    assert name_key("McIntyre") == name_key("mcintyre")


@pytest.mark.parametrize(
    "letters",
    [
        "абвгдеёжзийклмнопрстуфхцчшщъыьэюяіїєүұһәөјѕ",
        "αβγδεζηθικλμνξοπρστυφχψω",
        "אבגדהוזחטיכלמנןסעפצקרשת",
        "ابتثجحخدذرزسشصضطظعغفقكلمنهوي",
    ],
)
def test_the_letters_of_one_script_stay_distinct(letters):
    assert len({name_key(letter * 3) for letter in letters}) == len(letters)


def test_look_alike_letters_do_not_pass_the_filter_or_win_a_guess():
    assert all(map(is_rude, ["ѕhіt", "fυсk", "ВІТСН"]))
    assert not any(map(is_rude, ["на гаре", "Вера", "Σοφία"]))
    assert squash("cаt") != "cat"


def test_nobody_joins_under_an_erased_pupils_stand_in():
    with refused("name_not_allowed"):
        check_allowed("(erased 1)", [])


def test_no_character_folds_to_several_words_or_many_letters():
    for char in map(chr, range(0x20000)):
        assert len(folded := words(char)) <= 1
        assert len("".join(folded)) <= 6
    assert words("\ufdfa" * limits.GUESS_LENGTH) == ("\ufdfa" * limits.GUESS_LENGTH,)


def test_latin_names_need_no_table_of_look_alikes():
    code = (
        "import sys; from game_rules.text.names import check_allowed, name_key;"
        "check_allowed('Zoë', []); name_key('Zoë');"
        "sys.exit('confusable_homoglyphs' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
