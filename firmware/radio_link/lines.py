"""The one line format of every pipe: `~`, a packet in hex, and a checksum."""

import re

CHECK_MODULUS = 65521
LONGEST_LINE = 126
"""With its line ending, a line fits a micro:bit's 128-byte serial input."""

# Anything may come before the tilde, because a micro:bit's port emits junk at power-up.
_LINE = re.compile(r"~((?:[0-9a-f]{2})+)([0-9a-f]{4})\s*\Z")


def encode_line(payload: bytes) -> str:
    """The line for a payload. Whoever writes it to a port adds a newline."""
    return f"~{payload.hex()}{int.from_bytes(payload) % CHECK_MODULUS:04x}"


def line_length(payload_bytes: int) -> int:
    """On the wire, newline included."""
    return len("~") + 2 * payload_bytes + len("ffff\n")


def decode_line(line: str) -> bytes | None:
    """The payload, or None if the line is damaged or not ours."""
    match = _LINE.search(line[-LONGEST_LINE:])
    if match and int(match[1], 16) % CHECK_MODULUS == int(match[2], 16):
        return bytes.fromhex(match[1])
    return None


class LineSplitter:
    """Cuts a serial port's bytes into lines, in bounded memory."""

    def __init__(self) -> None:
        self._unfinished = b""

    def feed(self, data: bytes) -> list[str]:
        *lines, rest = (self._unfinished + data).split(b"\n")
        self._unfinished = rest[-LONGEST_LINE:]
        return [line[-LONGEST_LINE:].decode("ascii", "replace").rstrip() for line in lines]
