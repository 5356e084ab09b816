"""The one place where the rules read files: those that ship inside `game_rules`."""

from importlib.resources import files

_DATA = files("game_rules") / "data"


def read(name: str) -> bytes:
    return _DATA.joinpath(name).read_bytes()


def read_folder(name: str) -> dict[str, bytes]:
    return {file.name: file.read_bytes() for file in _DATA.joinpath(name).iterdir()}


def read_sentences(language: str) -> list[bytes]:
    """The parts of the catalogue that are shared, and each game's own."""
    games = (each for each in (files("game_rules") / "games").iterdir() if each.is_dir())
    return [
        file.read_bytes()
        for folder in (_DATA / "text", *games)
        for file in folder.iterdir()
        if f".{file.name}".endswith(f".{language}.json")
    ]
