from tests.support.command_line import handplay


def test_prompts_check_keeps_its_notes_apart_from_the_list(tmp_path):
    file = tmp_path / "words.tsv"
    file.write_text("word\tlevel\tanswers\ncat\teasy\tkitten\nCat\n")
    result = handplay("prompts", "check", file, "--guess", "kitten")
    assert result.output.decode().splitlines() == ["cat\tkitten\t\teasy", '"kitten" wins: cat']
    assert b'Row 3, "Cat", was left out' in result.process.stderr
