import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from game_rules.errors import UserError
from game_rules.lesson.class_list import WrittenPupil
from lab.spreadsheets.tables import typed_rows
from server.lists.class_files import (
    check_pupils,
    read_names,
    read_register,
    team_ids,
    write_register,
)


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
        "Last name, First name\nAdams, Zoë\nde Wit, Sam",
    ],
)
def test_names_as_registers_write_them_read_the_same(text):
    pupils = read_register("7b.csv", text.encode()).pupils
    assert pupils == [WrittenPupil(name="Zoë Adams"), WrittenPupil(name="Sam de Wit")]


def test_a_suffix_is_no_first_name_and_only_a_class_needs_distinct_names():
    assert read_names("a.txt", b"Al King, Jr.\nSam\nSam") == ["Al King, Jr.", "Sam", "Sam"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name,team", "no names"),
        ("Zoë\nSam\nzoe", "rows 1 and 3 both read as"),
        ("name,team\nAnn,Red\n,Blue", "row 3 has no name"),
        ("Ann, Red\nBo, Blue", "row 1 has several columns"),
        ("Ann, Owls\nBo, Owls", "row 1 has several columns"),
        ("Ann, Bo, Cy\nDi, Ed, Flo", "row 1 has several columns"),
        ("x" * 41, "row 1 is over 40"),
        ("name,team\n" + "".join(f"P{n},T{n}\n" for n in range(9)), "row 10 .* at most 8 teams"),
        ("".join(f"P{n}\n" for n in range(201)), "more than 200 pupils"),
    ],
    ids=range(9),
)
def test_a_bad_list_is_named_with_its_cause(text, cause):
    with pytest.raises(UserError, match=f"7b.csv.*{cause}"):
        read_register("7b.csv", text.encode())


@pytest.mark.parametrize(
    "teams",
    [
        {"Blue": 1, "red team": 0, "RED": 0},
        {"Table 10": 2, "2": 1, "Table 1": 0},
        {"Owls": 2, "Blue": 1, "Foxes": 0},
        {"Pink": 1, "Red": 0},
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
        pupils = check_pupils(typed_rows(records))
    except UserError:
        assume(False)
    assert read_register("7b.csv", write_register(pupils)).pupils == pupils


def test_one_line_of_commas_is_the_list_unless_it_may_be_one_pupils_row():
    pupils, notes = read_register("line", b"Zoe Adams, Sam Okafor,Tom")
    assert [pupil.name for pupil in pupils] == ["Zoe Adams", "Sam Okafor", "Tom"]
    assert notes == ["The one line was read as a list of 3."]
    with pytest.raises(UserError, match="several columns"):
        read_register("line", b"Adams, Zoe, Red")
