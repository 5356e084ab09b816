import json

from tests.server.evidence.whole_lesson import log_in
from tests.support.command_line import handplay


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
