import json

from tests.support.command_line import handplay


def test_roster_check_shows_each_team_as_it_was_written(tmp_path):
    file = tmp_path / "7b.csv"
    file.write_text("Surname;First name;Team\nAdams;Zoë;owls\nLi;Bo;\n", encoding="utf-16")
    assert json.loads(handplay("roster", "check", file, "--json").output) == {
        "pupils": [{"name": "Zoë Adams", "team": "owls"}, {"name": "Bo Li", "team": None}]
    }


def test_a_bad_row_is_named_in_one_line(tmp_path):
    file = tmp_path / "7b.txt"
    file.write_text("Sam\nAnn\nsam\n")
    assert 'Row 3, "sam", was left out. Row 1 has' in handplay("roster", "check", file).mistake


def test_the_language_gives_the_code_page_and_a_doubtful_row_is_named(tmp_path):
    file = tmp_path / "7b.csv"
    file.write_text("Uczeń\nŁukasz Żak\nRazem: 1\n", encoding="cp1250")
    result = handplay("roster", "check", file, "--language", "pl-PL")
    assert result.output.decode() == "Łukasz Żak\n"
    assert b'Row 3, "Razem: 1", was left out' in result.process.stderr
