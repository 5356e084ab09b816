import pytest

from game_rules.errors import UserError
from server.data_folder import DataFolder
from server.microbit.radio_file import RADIO_FILE, radio_for_flashing, read_radio


def test_a_folder_keeps_the_settings_that_its_first_key_gave(tmp_path):
    folder, key = DataFolder(tmp_path), tmp_path / "teacher.key"
    key.write_text("a key of the first release")
    assert read_radio(folder) == (55, 158)
    assert list(tmp_path.iterdir()) == [key]
    assert radio_for_flashing(folder) == (55, 158)
    key.write_text("another")
    assert read_radio(folder) == radio_for_flashing(folder) == (55, 158)


@pytest.mark.parametrize(
    "stored", [b"", b"\xff", b'{"channel": 7}', b'{"channel": 99, "group": 1}']
)
def test_damaged_settings_are_named_and_not_replaced(tmp_path, stored):
    (tmp_path / RADIO_FILE).write_bytes(stored)
    with pytest.raises(UserError, match=r"radio\.json is damaged"):
        radio_for_flashing(DataFolder(tmp_path))
    assert (tmp_path / RADIO_FILE).read_bytes() == stored
