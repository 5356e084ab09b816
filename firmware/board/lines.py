"""The serial port's side of a board: each packet is a line of `~`, hex and a checksum."""

from collections.abc import Iterator

import micropython
import radio
from microbit import uart

PROTOCOL_VERSION = 1
CHECK_MODULUS = 65521
LONGEST_LINE = 126
LONGEST_PACKET = 48


def write_line(packet: bytes, weakness_db: int) -> None:
    """The last byte says how weakly the radio heard the packet. It is 0 over a cable."""
    number = int.from_bytes(packet + bytes([weakness_db]), "big")
    uart.write("~%x%04x\n" % (number, number % CHECK_MODULUS))


class Ports:
    """Opens the radio and the serial port, and gathers the lines that arrive on the second."""

    def __init__(self, channel: int, group: int) -> None:
        micropython.kbd_intr(-1)  # Otherwise a stray byte 3 would stop the program.
        # The queue holds a whole class throwing at once.
        radio.config(channel=channel, group=group, length=LONGEST_PACKET, queue=48, power=7)
        radio.on()
        self.unfinished = b""

    def packets_by_cable(self) -> Iterator[bytes]:
        arrived = uart.read()
        if not arrived:
            return
        lines = (self.unfinished + arrived).split(b"\n")
        self.unfinished = lines.pop()[-LONGEST_LINE:]
        for line in lines:
            digits = line.split(b"~")[-1].strip()
            try:
                number = int(digits[:-4], 16)
                if number % CHECK_MODULUS == int(digits[-4:], 16):
                    yield number.to_bytes(len(digits) // 2 - 2, "big")
            except (ValueError, OverflowError):
                pass
