import asyncio
import os
from types import SimpleNamespace

from clients.bridge import usb


class Listener:
    def __init__(self):
        self.told = asyncio.Queue()

    def flag(self, pipe, trouble):
        self.told.put_nowait((pipe, trouble))

    def open(self, pipe, send):
        self.told.put_nowait(send)

    def close(self, pipe):
        self.told.put_nowait((pipe, "closed"))


async def test_only_microbits_are_touched_and_a_v1_is_named(monkeypatch, tmp_path):
    def port(name, vid, serial_number):
        return SimpleNamespace(device=name, vid=vid, pid=0x0204, serial_number=serial_number)

    v2 = str(tmp_path / "gone")
    ports = [port("printer", 1, None), port("old", 0x0D28, "9901AB"), port(v2, 0x0D28, "9904AB")]
    monkeypatch.setattr(usb, "comports", lambda: ports)
    listener = Listener()
    watching = asyncio.create_task(usb.watch_ports([], listener))
    assert [await listener.told.get() for _ in range(2)] == [("old", "v1"), (v2, "cannot_open")]
    ports.clear()
    assert {await listener.told.get() for _ in range(2)} == {("old", "closed"), (v2, "closed")}
    watching.cancel()


async def test_a_port_that_is_slow_to_take_lines_gets_them_whole_and_holds_nobody_up():
    board, port = os.openpty()
    name, listener = os.ttyname(port), Listener()
    watching = asyncio.create_task(usb.watch_ports([name], listener))
    send = await listener.told.get()
    lines = [f"{number:01000}" for number in range(100)]  # More than the port's buffer holds.
    for line in lines:
        send(line)
    with os.fdopen(board, "rb") as cable:
        assert (
            await asyncio.to_thread(lambda: [cable.readline().decode()[:-1] for _ in lines])
            == lines
        )
    assert await listener.told.get() == (name, "closed")
    watching.cancel()
    os.close(port)
