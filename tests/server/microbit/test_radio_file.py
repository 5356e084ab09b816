import pytest

from firmware.radio_settings import BESIDE_WIFI
from game_rules.errors import UserError
from server.data_folder import RADIO_FILE, DataFolder
from server.microbit.radio_file import radio_for_flashing, read_radio


def test_a_folder_keeps_the_settings_that_its_first_key_gave(tmp_path):
    folder, key = DataFolder(tmp_path), tmp_path / "teacher.key"
    key.write_text("a key of the first release")
    assert read_radio(folder) == (55, 158)
    assert list(tmp_path.iterdir()) == [key]
    with folder.hold():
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


def test_a_new_folder_keeps_a_channel_beside_the_wifi(tmp_path):
    wifi_mhz = (2412, 2437, 2462)
    assert all(abs(2400 + channel - mhz) > 11 for channel in BESIDE_WIFI for mhz in wifi_mhz)
    folder = DataFolder(tmp_path)
    with folder.hold():
        assert (tmp_path / RADIO_FILE).exists()
        radio = read_radio(folder)
    assert radio.channel in BESIDE_WIFI
    (tmp_path / "teacher.key").unlink()
    with folder.hold():
        assert read_radio(folder) == radio
