import ast

import micropython_microbit_fs as microbit_fs
import pytest

from firmware import build
from firmware.minify import minified
from firmware.radio_settings import CHANNELS, RadioSettings
from tests.support.emulator.bench import built

PROGRAM = '''
"""A module."""
STEP, LIMIT = 2, -3
AREA = (STEP + 1) * LIMIT

def scale(values: list[int], factor: int) -> list[int]:
    """A function."""
    return [value * factor for value in values]

class Tally:
    def __init__(self, scale: int) -> None:
        self.entries: list[int] = [scale, LIMIT**2, AREA]

    def append(self, entry: int) -> "Tally":
        self.entries.append(entry)
        return self

print(scale(Tally(5).append(STEP).entries, 10))
'''


def test_a_minified_program_does_the_same(capsys):
    source = "\n".join(minified(ast.parse(PROGRAM)))
    exec(source, {})
    assert capsys.readouterr().out == "[50, 90, -90, 20]\n"
    assert len(source) < len(PROGRAM) / 2
    assert not any(word in source for word in ("entries", "Tally", "STEP", "list", "module"))


def test_two_modules_may_not_share_a_name():
    with pytest.raises(ValueError, match="define scale"):
        minified(ast.parse(PROGRAM + "scale = []"))


def test_the_program_stays_clear_of_the_models_page():
    hex_text = built("controller", 7, 1)
    storage = microbit_fs.get_device_info(hex_text)
    files = {file.name: file.content.decode() for file in microbit_fs.get_files(hex_text)}
    assert storage.fs_size == build.STORAGE_BYTES
    assert storage.fs_start_address + build.STORAGE_BYTES - build.MODEL_BYTES == 0x71000
    assert storage.fs_start_address + build.stored_bytes(files) <= 0x71000


def test_the_build_fails_when_code_and_model_do_not_fit():
    with pytest.raises(ValueError, match="room for 16,384"):
        build.hex_running("controller", f"print('{'x' * 5000}')")


def test_teachers_get_different_radio_settings():
    settings = {RadioSettings.for_teacher(f"key {number}") for number in range(100)}
    assert len(settings) > 97
    assert {channel for channel, _ in settings} <= set(CHANNELS)
