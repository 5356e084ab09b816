import micropython_microbit_fs as microbit_fs
import pytest
from typer.testing import CliRunner

from firmware.build import build_hex
from handplay.main import app
from server.data_folder import DataFolder
from server.microbit.radio_file import read_radio
from tests.support.command_line import handplay


def build(*arguments):
    result = CliRunner().invoke(app, ["firmware", *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == 0, result.output


def test_a_new_folder_gets_the_radio_settings_that_its_server_will_use(tmp_path):
    folder = DataFolder(tmp_path / "data")
    build("hub", "-o", tmp_path / "before.hex", "--data-dir", folder.path)
    with folder.hold():
        build("hub", "-o", tmp_path / "during.hex", "--data-dir", folder.path)
        expected = build_hex("hub", *read_radio(folder))
    assert (
        (tmp_path / "before.hex").read_text() == (tmp_path / "during.hex").read_text() == expected
    )


@pytest.mark.parametrize(
    ("arguments", "ending"),
    [(["controller", "--channel", 9, "--group", 0], b"(9,0)\n"), (["keyboard"], b"()\n")],
)
def test_given_settings_and_the_keyboard_need_no_folder(tmp_path, arguments, ending):
    build(*arguments, "-o", tmp_path / "board.hex", "--data-dir", tmp_path / "data")
    files = microbit_fs.get_files((tmp_path / "board.hex").read_text())
    assert next(file for file in files if file.name == "main.py").content.endswith(ending)
    assert not (tmp_path / "data").exists()


def test_a_place_that_cannot_be_written_is_one_sentence(tmp_path):
    assert (
        "missing" in handplay("firmware", "keyboard", "-o", tmp_path / "missing" / "k.hex").mistake
    )
