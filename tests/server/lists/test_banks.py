import pytest

from game_rules.errors import UserError
from server.lists.banks import Banks
from server.lists.prompt_files import WordList, WrittenPrompt

CAT = WordList([WrittenPrompt(prompt="cat")])


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "prompts"


@pytest.fixture
def banks(folder):
    folder.mkdir()
    for name in ("easy", "medium", "hard"):
        (folder / f"{name}.csv").write_text("volcano")
    return Banks(folder, "secret")


@pytest.mark.parametrize("name", ["../out", "a\\b", "C:x", "..", ".hidden", "NUL", "EASY"])
def test_a_name_that_is_unsafe_or_taken_writes_nothing(banks, tmp_path, name):
    before = sorted(tmp_path.rglob("*"))
    with pytest.raises(UserError):
        banks.save(None, name, CAT)
    assert sorted(tmp_path.rglob("*")) == before


def test_a_file_that_is_put_in_the_folder_is_offered_by_difficulty(banks, folder):
    (folder / "zoo.txt").write_text("word\tlevel\nokapi\tHard\ncat\teasy\nyak\n")
    banks.refresh()
    assert [*banks][-3:] == ["zoo", "zoo: easy", "zoo: hard"]
    assert [prompt.text for prompt in banks["zoo: hard"]] == ["okapi"]

    banks.save("zoo", "pets", CAT)
    assert [*banks][-1] == "pets"
    assert "okapi" in (folder / "zoo.txt.old").read_text()


def test_deleting_a_bundled_bank_restores_it(banks):
    banks.delete("easy")
    assert len(banks["easy"]) >= 100


def test_a_copy_of_a_bundled_bank_takes_its_settings_unless_it_has_its_own(banks, folder):
    banks.originals["easy.csv"] = b"prompt,forgiving spelling\ncat,yes"
    (folder / "easy.csv").write_text("prompt\nyak")
    banks.refresh()
    assert banks["easy"][0].judging.forgiving_spelling
    banks.save("easy", "easy", CAT)
    assert not banks["easy"][0].judging.forgiving_spelling


def test_a_file_that_was_set_aside_is_never_replaced(banks, folder):
    for word in ("okapi", "yak"):
        (folder / "zoo.txt").write_text(word)
        banks.save("zoo", f"{word}s", CAT)
    assert sorted(file.read_text() for file in folder.glob("*.old")) == ["okapi", "yak"]


def test_a_new_game_follows_the_disk_and_a_running_one_keeps_its_bank(banks, folder):
    zoo = folder / "zoo.txt"
    for word in ("okapi", "yak"):
        zoo.write_text(word)
        assert "zoo" in banks
        assert [prompt.text for prompt in banks["zoo"]] == [word]
    zoo.write_bytes(bytes(4096))
    assert "zoo" not in banks
    assert banks.file("zoo").problem
    zoo.write_text("gnu")
    assert "zoo" in banks
    zoo.rename(folder / "pets.txt")
    assert ("zoo" in banks, "pets" in banks) == (False, True)
    assert banks["zoo"] == banks["pets"]
    banks.save("pets", "cats", CAT)
    assert "pets" not in banks
    banks.delete("cats")
    assert "cats" not in banks
