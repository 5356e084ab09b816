"""micro:bits on this machine's serial ports, found as they are plugged in."""

import asyncio
from collections.abc import Sequence
from contextlib import closing, suppress
from queue import Full, Queue, ShutDown
from threading import Event, Thread

from serial import Serial
from serial.tools.list_ports import comports

from firmware.radio_link.lines import LineSplitter
from firmware.radio_link.pipe_source import Pipes
from firmware.radio_link.ports import is_v1_microbit

MICROBIT_USB_ID = (0x0D28, 0x0204)
BAUD = 115_200
LOOK_EVERY_S = 1.5
_READ_TIMEOUT_S = 0.2
_BACKLOG_LINES = 200


async def watch_ports(named: Sequence[str], pipes: Pipes) -> None:
    """Listens to the named ports, or with none to every micro:bit."""
    readers: dict[str, asyncio.Task[None]] = {}
    plugged: dict[str, bool] = {}
    async with asyncio.TaskGroup() as group:
        while True:
            before = plugged
            # Windows can fail a listing, as when a cable is pulled during it.
            with suppress(OSError):
                plugged = dict.fromkeys(named, False) or await asyncio.to_thread(_microbits)
            for device in before.keys() - plugged.keys():
                pipes.close(device)
            for device, is_v1 in plugged.items():
                if is_v1:
                    pipes.flag(device, "v1")
                elif device not in readers or readers[device].done():
                    readers[device] = group.create_task(_listen(device, pipes))
            await asyncio.sleep(LOOK_EVERY_S)


def _microbits() -> dict[str, bool]:
    """Each one's port, and whether it is a v1."""
    return {
        port.device: is_v1_microbit(port.serial_number or "")
        for port in comports()
        if (port.vid, port.pid) == MICROBIT_USB_ID
    }


async def _listen(device: str, pipes: Pipes) -> None:
    try:
        port = await asyncio.to_thread(
            Serial, device, BAUD, timeout=_READ_TIMEOUT_S, exclusive=True
        )
    except OSError:
        pipes.flag(device, "cannot_open")
        return
    loop, lines, stop = asyncio.get_running_loop(), asyncio.Queue[str | None](), Event()
    writer = _Writer(port)

    def read() -> None:
        """On a thread of its own, since Windows cannot wait on a serial port with its sockets."""
        splitter = LineSplitter()
        with suppress(RuntimeError):  # The loop may close first.
            with suppress(OSError), port, closing(writer):
                while not stop.is_set():
                    for line in splitter.feed(port.read(port.in_waiting or 1)):
                        loop.call_soon_threadsafe(lines.put_nowait, line)
            loop.call_soon_threadsafe(lines.put_nowait, None)

    pipes.open(device, writer.send)
    Thread(target=read, daemon=True).start()
    try:
        while (line := await lines.get()) is not None:
            pipes.receive(device, line)
    finally:
        stop.set()
        pipes.close(device)


class _Writer:
    """Finishes each line before the next, on a thread.

    A write that does not wait would damage the one before it on Windows (pyserial#671).
    """

    def __init__(self, port: Serial) -> None:
        self._port = port
        self._unsent = Queue[str](_BACKLOG_LINES)
        self._thread = Thread(target=self._write_all, daemon=True)
        self._thread.start()

    def send(self, line: str) -> None:
        with suppress(Full, ShutDown):  # The link sends again whatever is lost.
            self._unsent.put_nowait(line)

    def close(self) -> None:
        self._unsent.shutdown(immediate=True)
        self._port.cancel_write()
        self._thread.join(_READ_TIMEOUT_S)

    def _write_all(self) -> None:
        with suppress(ShutDown):
            while True:
                with suppress(OSError):
                    self._port.write(f"{self._unsent.get()}\n".encode())
