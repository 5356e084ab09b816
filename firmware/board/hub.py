"""The board on the teacher's laptop. It relays between radio and cable, and holds no key."""

import radio
from microbit import Image, display, running_time, sleep

from firmware.board.clock import restart_before_clock_wraps
from firmware.board.lines import PROTOCOL_VERSION, Ports, write_line
from firmware.board.watchdog import feed_watchdog, start_watchdog

BEACON_MS = 1000
WATCHDOG_S = 3
"""A hub that hangs is back before its controllers give the server up."""


def relay(ports: Ports) -> None:
    # The cable is read between any two radio packets, because its buffer is tiny.
    for packet in ports.packets_by_cable():
        radio.send_bytes(packet)
    heard = radio.receive_full()
    if not heard:
        sleep(1)
    elif heard[0][:1] in (b"H", b"R"):
        write_line(heard[0], -heard[1])


def run_hub(channel: int, group: int) -> None:
    ports = Ports(channel, group)
    display.show(Image.HOUSE)
    start_watchdog(WATCHDOG_S)
    beacon_due_ms = 0
    while True:
        relay(ports)
        if running_time() >= beacon_due_ms:
            feed_watchdog()
            restart_before_clock_wraps()
            beacon_due_ms = running_time() + BEACON_MS
            write_line(b"B" + bytes([PROTOCOL_VERSION, channel, group]), 0)
