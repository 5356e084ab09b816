import asyncio
from types import SimpleNamespace

from clients.bridge import usb


class Listener:
    def __init__(self):
        self.told = asyncio.Queue()

    def flag(self, pipe, trouble):
        self.told.put_nowait((pipe, trouble))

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
