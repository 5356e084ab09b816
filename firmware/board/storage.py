"""Keeps the recorded examples through power-off. The network is trained from them at each start.

They go straight into a page of flash that the build leaves empty. MicroPython's files would not
do: to make room it moves them all, and a power cut then would damage the program itself.
"""

import struct

from machine import mem8, mem32

from firmware.board.layout import EXAMPLE_BYTES
from firmware.board.lines import CHECK_MODULUS

MODEL_PAGE = 0x71000
FIRST_EXAMPLE = MODEL_PAGE + 8
FLASH_CONTROL = 0x4001E000
READY, PERMISSION, ERASE_PAGE = 0x400, 0x504, 0x508
READ_ONLY, MAY_WRITE, MAY_ERASE = 0, 1, 2
GESTURES = 3
MOST_EXAMPLES = 12
ROOM_FOR_EXAMPLES = GESTURES * MOST_EXAMPLES * EXAMPLE_BYTES
FORMAT = 1


def change_flash(permission: int, address: int, word: int) -> None:
    mem32[FLASH_CONTROL + PERMISSION] = permission
    mem32[address] = word
    while not mem32[FLASH_CONTROL + READY]:
        pass
    mem32[FLASH_CONTROL + PERMISSION] = READ_ONLY


def read_memory(address: int, size: int) -> bytes:
    return bytes(mem8[address + offset] for offset in range(size))


def checksum(counts: list[int], examples: bytearray) -> int:
    total = 0
    for part in [FORMAT], counts, memoryview(examples)[: sum(counts) * EXAMPLE_BYTES]:
        for byte in part:
            total = (total * 256 + byte) % CHECK_MODULUS
    return total


def save(counts: list[int], examples: bytearray) -> None:
    """The page holds the checksum, then the format and the counts, then the examples."""
    change_flash(MAY_ERASE, FLASH_CONTROL + ERASE_PAGE, MODEL_PAGE)
    change_flash(MAY_WRITE, MODEL_PAGE + 4, int.from_bytes(bytes([FORMAT] + counts), "little"))
    for offset in range(0, sum(counts) * EXAMPLE_BYTES, 4):
        change_flash(
            MAY_WRITE, FIRST_EXAMPLE + offset, struct.unpack_from("<I", examples, offset)[0]
        )
    # Written last: until now the page has held no model, so a power cut means a clean start.
    change_flash(MAY_WRITE, MODEL_PAGE, checksum(counts, examples))


def load(examples: bytearray) -> list[int] | None:
    """Fills in the examples, and says how many each gesture has."""
    counts = list(read_memory(MODEL_PAGE + 5, GESTURES))
    if not 0 < min(counts) <= max(counts) <= MOST_EXAMPLES:
        return None
    for offset in range(sum(counts) * EXAMPLE_BYTES):
        examples[offset] = mem8[FIRST_EXAMPLE + offset]
    return counts if mem32[MODEL_PAGE] == checksum(counts, examples) else None
