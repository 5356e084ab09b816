"""The data folder's radio settings, which every micro:bit flashed from it must share."""

from pydantic import TypeAdapter

from firmware.radio_settings import CHANNELS, GROUPS, RadioSettings
from game_rules.errors import UserError
from server.data_folder import RADIO_FILE, DataFolder, write_private

_SETTINGS = TypeAdapter(RadioSettings)


def decode_radio(stored: bytes) -> RadioSettings | None:
    """None if it is damaged, or no micro:bit could use it."""
    try:
        radio = _SETTINGS.validate_json(stored)
    except ValueError:
        return None
    return radio if radio.channel in CHANNELS and radio.group in GROUPS else None


def read_radio(folder: DataFolder) -> RadioSettings:
    """Writes nothing. Until a folder stores settings, it has those that its key gives."""
    path = folder.path / RADIO_FILE
    if not path.exists():
        return RadioSettings.for_teacher(folder.teacher_key())
    if radio := decode_radio(path.read_bytes()):
        return radio
    raise UserError(f"{path} is damaged; delete it, and flash every micro:bit again.")


def save_radio(folder: DataFolder, radio: RadioSettings) -> None:
    write_private(folder.path / RADIO_FILE, [radio.as_json()])


def radio_for_flashing(folder: DataFolder) -> RadioSettings:
    """Stores them, so that the micro:bits still match after the teacher's key is replaced."""
    if not (folder.path / RADIO_FILE).exists():
        # Only the owner's folder has a key.
        save_radio(folder, read_radio(folder) if folder.has_key else RadioSettings.fresh())
    return read_radio(folder)
