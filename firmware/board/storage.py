"""Keeps the recorded examples through power-off. The network is trained from them at each start.

They go straight into a page of flash that the build leaves empty. MicroPython's files would not
do: to make room it moves them all, and a power cut then would damage the program itself.
"""

import struct

from machine import mem8, mem32

from firmware.board.layout import EXAMPLE_BYTES
from firmware.board.lines import checksum

MODEL_PAGE = 0x71000
FLASH_CONTROL = 0x4001E000
READY, PERMISSION, ERASE_PAGE = 0x400, 0x504, 0x508
READ_ONLY, MAY_WRITE, MAY_ERASE = 0, 1, 2
GESTURES = 3
MOST_EXAMPLES = 12
FORMAT = 1


def change_flash(permission: int, address: int, word: int) -> None:
    mem32[FLASH_CONTROL + PERMISSION] = permission
    mem32[address] = word
    while not mem32[FLASH_CONTROL + READY]:
        pass
    mem32[FLASH_CONTROL + PERMISSION] = READ_ONLY


def save(counts: list[int], examples: bytes) -> None:
    """The page holds the checksum, the format, the counts and the examples."""
    saved = bytes([FORMAT] + counts) + examples
    change_flash(MAY_ERASE, FLASH_CONTROL + ERASE_PAGE, MODEL_PAGE)
    for offset in range(0, len(saved), 4):
        change_flash(MAY_WRITE, MODEL_PAGE + 4 + offset, struct.unpack_from("<I", saved, offset)[0])
    # Written last: until now the page has held no model, so a power cut means a clean start.
    change_flash(MAY_WRITE, MODEL_PAGE, checksum(saved))


def read_memory(address: int, size: int) -> bytes:
    return bytes(mem8[address + offset] for offset in range(size))


def load() -> tuple[list[int], bytes] | None:
    counts = list(read_memory(MODEL_PAGE + 5, GESTURES))
    if mem8[MODEL_PAGE + 4] == FORMAT and 0 < min(counts) <= max(counts) <= MOST_EXAMPLES:
        saved = read_memory(MODEL_PAGE + 4, 4 + sum(counts) * EXAMPLE_BYTES)
        if mem32[MODEL_PAGE] == checksum(saved):
            return counts, saved[4:]
    return None
