import pytest

from game_rules.errors import UserError
from game_rules.lesson.class_list import WrittenPupil
from server.data_folder import DataFolder
from server.lists.classes import ClassStore


@pytest.fixture
def store(tmp_path):
    return ClassStore(DataFolder(tmp_path))


def called(*names):
    return [WrittenPupil(name=name) for name in names]


def test_a_pupil_keeps_their_id_through_an_import_and_a_change_of_name(store):
    kept = store.save(None, "7B", called("Zoë", "Sam"))
    zoe, sam = (pupil.id for pupil in kept.pupils)
    imported = store.save(kept.id, "7B", called("Ann", "sam", "Zoe")).pupils
    assert [pupil.id for pupil in imported[1:]] == [sam, zoe]

    edited = [*called("Sam"), WrittenPupil(id=sam, name="Samuel"), WrittenPupil(id="x", name="Bo")]
    new_sam, samuel, bo = store.save(kept.id, "8B", edited).pupils
    assert samuel.id == sam
    assert len({new_sam.id, bo.id, sam, zoe, imported[0].id, "x", None}) == 7


def test_a_forgotten_pupil_is_in_no_file_and_files_are_private(store, tmp_path):
    store.forget_pupil("nobody")
    kept = store.save(None, "7B", called("Zebedee", "Sam"))
    ClassStore(DataFolder(tmp_path)).forget_pupil(kept.pupils[0].id)
    assert store.get(kept.id).pupils == kept.pupils[1:]
    for file in (tmp_path / "classes").iterdir():
        assert b"Zebedee" not in file.read_bytes()
        assert file.stat().st_mode & 0o077 == 0


def test_a_damaged_file_hides_no_other_class_and_names_are_distinct(store, tmp_path):
    kept = store.save(None, "7B", called("Sam"))
    (tmp_path / "classes/broken.json").write_text("{")
    with pytest.raises(UserError, match="already a class"):
        store.save(None, "7b", called("Ann"))
    assert store.all() == [kept]
    assert "broken.json is damaged" in str(store.damaged()["broken"])
