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
    assert "7b.txt: rows 1 and 3" in handplay("roster", "check", file).mistake
