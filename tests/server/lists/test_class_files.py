import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from game_rules.errors import UserError
from game_rules.lesson.class_list import WrittenPupil
from server.lists.class_files import NAMES, PUPILS, write_register
from server.lists.reading import Picks, checked, read_table
from server.lists.team_labels import team_ids
from tests.support.lists import labels, read


@pytest.mark.parametrize(
    "text",
    [
        "Zoë Adams\nSam de Wit",
        "Adams, Zoë\nde Wit, Sam",
        "1. Adams, Zoë\n2. de Wit, Sam",
        'Name,DOB\n"Adams, Zoë",1\n"de Wit, Sam",2\nTotal: 2,',
        "Student;Surname;First Name\n17;Adams;Zoë\n18;de Wit;Sam",
        "Surname;Forename;Table\nAdams;Zoë\nde Wit;Sam\nTotal: 2;;",
        "Name;Vorname\nAdams;Zoë\nde Wit;Sam",
        "name,surname\nZoë,Adams\nSam de Wit,de Wit",
        'Name,Preferred name\n"Adams, Zoë",\n"de Wit, Samuel",Sam',
        "Name,Known as\nZoë Adams,\nSamuel de Wit,Sam",
        "Preferred name,Surname\nZoë Adams,Adams\nSam,de Wit",
        'Year 4\nname\n"Zoë Adams"\nSam de Wit',
        "Last name, First name\nAdams, Zoë\nde Wit, Sam",
    ],
)
def test_names_as_registers_write_them_read_the_same(text):
    pupils = read(PUPILS, text).sound_items()
    assert pupils == [WrittenPupil(name="Zoë Adams"), WrittenPupil(name="Sam de Wit")]


def test_a_suffix_is_no_first_name_and_only_a_class_needs_distinct_names():
    assert labels(read(NAMES, "Al King, Jr.\nSam\nSam")) == ["Al King, Jr.", "Sam", "Sam"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name,team", "no names"),
        ("Zoë\nSam\nzoe", "Row 3: Row 1 has the same name"),
        ("Surname,Ism\nAdams,Zoë", "Which columns"),
        ("Ann, Red\nBo, Blue", "Which columns"),
        ("Ann, Owls\nBo, Owls", "Which columns"),
        ("Ann, Bo, Cy\nDi, Ed, Flo", "Which columns"),
        ('[{"who": "Ann"}]', "Which columns"),
        ("x" * 41, "Row 1.* at most 40"),
        ("name,team\n" + "".join(f"P{n},T{n}\n" for n in range(9)), "more than 8 teams"),
        ("".join(f"P{n}\n" for n in range(201)), "more than 200 pupils"),
    ],
    ids=range(10),
)
def test_a_bad_list_is_named_with_its_cause(text, cause):
    with pytest.raises(UserError, match=f"list.csv.*{cause}"):
        read(PUPILS, text).sound_items()


@pytest.mark.parametrize(
    "teams",
    [
        {"Blue": 1, "red team": 0, "RED": 0},
        {"Table 10": 2, "2": 1, "Table 1": 0},
        {"Owls": 2, "Blue": 1, "Foxes": 0},
        {"Pink": 1, "Red": 0},
        {"Blau": 1, "Gruppe Grün": 2, "Rot": 0},
        {"Les Bleus": 1, "Équipe verte": 2, "Rouge": 0},
        {"Azul": 1, "Amarillo": 3, "Equipo rojo": 0, "Verde": 2},
        {"أزرق": 1, "الفريق الأخضر": 2, "الأحمر": 0},
    ],
)
def test_labels_become_the_first_few_teams_and_keep_their_colours(teams):
    assert team_ids(WrittenPupil(name="A", team=label) for label in teams) == teams


def test_one_label_for_everyone_makes_no_team():
    assert team_ids([WrittenPupil(name="A", team="7B")]) == {}


cell = st.text("ab é李=+-@',;\"1.", max_size=7)


@given(st.lists(st.fixed_dictionaries({"name": cell, "team": cell}), min_size=1, max_size=4))
def test_any_class_that_can_be_saved_downloads_and_imports_unchanged(records):
    try:
        pupils = checked(PUPILS, records)
    except UserError:
        assume(False)
    table = read(PUPILS, write_register(pupils)).table
    every_row = Picks(ticks=dict.fromkeys(range(10), True))  # Few of these look like names.
    assert read_table(PUPILS, table, every_row).items == pupils


def test_a_preferred_name_of_two_words_is_not_said_twice():
    assert labels(read(PUPILS, "Name,Known as\nMary Ann Li,Mary Ann")) == ["Mary Ann Li"]


def test_a_name_in_chinese_or_japanese_keeps_its_order():
    assert labels(read(PUPILS, "姓,名\n山田,花子")) == ["山田 花子"]
