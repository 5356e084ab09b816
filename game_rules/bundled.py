"""The one place where the rules read files: those that ship in `game_rules/data`."""

from importlib.resources import files

_DATA = files("game_rules") / "data"


def read(name: str) -> bytes:
    return _DATA.joinpath(name).read_bytes()


def read_folder(name: str) -> dict[str, bytes]:
    return {file.name: file.read_bytes() for file in _DATA.joinpath(name).iterdir()}
