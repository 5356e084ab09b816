"""Builds a .hex file: the official MicroPython runtime, unchanged, and our program's files."""

import ast
from typing import Literal

import micropython_microbit_fs as microbit_fs
from micropython_microbit_fs.filesystem import calculate_file_size

from firmware.minify import minified
from firmware.radio_settings import CHANNELS, GROUPS
from firmware.sources import joined

Kind = Literal["controller", "hub", "keyboard"]

RUNTIME_VERSION = "2.1.2"
STORAGE_BYTES = 20_480
MODEL_BYTES = 4096
"""The last page of storage, where the controller keeps what it has learned."""

_PIECE_BYTES = 3900
"""The micro:bit compiles a file whole, and runs out of memory on a much larger one."""


def build_hex(kind: Kind, channel: int, group: int) -> str:
    """Intel HEX for a micro:bit v2. The keyboard has no radio, so it ignores the settings."""
    if channel not in CHANNELS or group not in GROUPS:
        raise ValueError(f"A micro:bit cannot use channel {channel} and group {group}.")
    settings = "" if kind == "keyboard" else f"{channel}, {group}"
    return hex_running(kind, f"run_{kind}({settings})")


def hex_running(module: str, start: str) -> str:
    """One of the micro:bit's modules, with all that it imports, followed by the code in `start`."""
    files = program_files(module, start)
    if (size := stored_bytes(files)) > (room := STORAGE_BYTES - MODEL_BYTES):
        raise ValueError(f"The {module} takes {size:,} B, and a micro:bit has room for {room:,}.")
    runtime = microbit_fs.get_bundled_hex(2, RUNTIME_VERSION).content
    stored = [microbit_fs.File.from_text(name, text) for name, text in files.items()]
    return str(microbit_fs.add_files(runtime, stored))


def program_files(module: str, start: str) -> dict[str, str]:
    """A chain of files, each importing all of the one before, that ends in main.py."""
    program = joined(module)
    program.body += ast.parse(start).body
    pieces = [""]
    for statement in minified(program):
        if pieces[-1] and len(pieces[-1]) + len(statement) > _PIECE_BYTES:
            pieces.append(f"from p{len(pieces) - 1} import*\n")
        pieces[-1] += statement + "\n"
    return {f"p{n}.py": piece for n, piece in enumerate(pieces[:-1])} | {"main.py": pieces[-1]}


def stored_bytes(files: dict[str, str]) -> int:
    return sum(calculate_file_size(name, text.encode()) for name, text in files.items())
