import json
import sys

import pytest

from tests.support.command_line import handplay


@pytest.mark.parametrize(
    ("command", "remedy"),
    [
        ("simulate", "handplay serve"),
        ("teacher", "handplay serve"),
        ("export", "--data-dir"),
        ("verify", "--data-dir"),
    ],
)
def test_an_empty_folder_gets_a_sentence_with_the_remedy(tmp_path, command, remedy):
    assert remedy in handplay(command, "--data-dir", tmp_path).mistake


def test_help_imports_no_subcommands_code():
    result = handplay("--help", program=(sys.executable, "-X", "importtime", "-m", "handplay"))
    assert b"simulate" in result.output
    for heavy in (b"numpy", b"pydantic", b"uvicorn", b"rich"):
        assert heavy not in result.process.stderr


def test_prompts_check_shows_what_a_guess_would_win(tmp_path):
    file = tmp_path / "words.csv"
    file.write_text("word;answers\nice cream;gelato\ngiraffe;\n")
    output = handplay("prompts", "check", file, "--guess", "Gelato!", "--json").output
    assert json.loads(output) == {"prompts": ["ice cream", "giraffe"], "matches": ["ice cream"]}


def test_redirected_output_is_utf_8_whatever_the_system_prefers(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    (tmp_path / "class.txt").write_text("Łucja\n李\n", "utf-8")
    assert "Łucja" in handplay("roster", "check", tmp_path / "class.txt").output.decode()
