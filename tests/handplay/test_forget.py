from typer.testing import CliRunner

from game_rules.lesson.class_list import WrittenPupil
from handplay.main import app
from server.lists.classes import ClassStore
from tests.support.whole_lesson import every_byte, log_in


def test_nothing_goes_until_it_is_confirmed_and_then_the_class_list_follows(tmp_path):
    folder = log_in(tmp_path)
    classes = ClassStore(folder)
    kept = classes.save(None, "5B", [WrittenPupil(name="Ottoline"), WrittenPupil(name="Benedict")])
    forget = ["forget", "--data-dir", str(tmp_path), "--pupil", "Ottoline"]
    for answer in ("", "\n", "n\n"):
        result = CliRunner().invoke(app, forget, input=answer)
        assert result.exit_code == 1
        assert "BCDFG" in result.stderr
        assert every_byte(folder).count(b"Ottoline") == 2

    assert CliRunner().invoke(app, forget, input="y\n").exit_code == 0
    assert b"Ottoline" not in every_byte(folder)
    assert [pupil.name for pupil in classes.get(kept.id).pupils] == ["Benedict"]


def test_the_landmarks_setting_lasts(tmp_path):
    landmarks = ["landmarks", "--data-dir", str(tmp_path / "new")]
    said = [CliRunner().invoke(app, landmarks + flag).stdout for flag in ([], ["--no-keep"], [])]
    assert said == ["Landmarks are kept.\n"] + ["Landmarks are not kept.\n"] * 2
