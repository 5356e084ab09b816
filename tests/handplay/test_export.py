import json

from tests.support.command_line import handplay
from tests.support.whole_lesson import log_in


def test_an_export_is_private_and_feeds_verify_and_evaluate(tmp_path):
    folder, log, clips = log_in(tmp_path / "data"), tmp_path / "log.jsonl", tmp_path / "clips"
    export = ("export", "--data-dir", folder.path, "--class", "5B", "--since", "2026-08-30")
    assert not handplay(*export, "--pseudonyms", "-o", log).output
    assert not log.stat().st_mode & 0o077
    assert b"Intact" in handplay("verify", log).output

    clips.write_bytes(handplay(*export, "--format", "throws").output)
    lines = handplay("evaluate", "throws", clips, "--each", "--lead-ms", 0).output.splitlines()
    assert [json.loads(line)["move"] for line in lines] == ["paper", "rock"]


def test_the_log_is_never_written_over(tmp_path):
    folder = log_in(tmp_path)
    assert (
        "the log itself"
        in handplay("export", "--data-dir", tmp_path, "-o", folder.evidence).mistake
    )


def test_an_unknown_ending_is_refused_and_its_file_is_left_alone(tmp_path):
    (names := tmp_path / "names.txt").write_text("Sam")
    export = ("export", "--data-dir", log_in(tmp_path / "data").path, "-o", names)
    assert "export .html and print" in handplay(*export).mistake
    assert names.read_text() == "Sam"


def test_a_day_in_another_form_gets_an_example(tmp_path):
    export = ("export", "--data-dir", tmp_path, "--since", "04/01/2027")
    assert "as 2026-09-01" in handplay(*export).mistake
