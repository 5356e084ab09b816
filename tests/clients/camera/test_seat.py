import asyncio
import ssl
from contextlib import asynccontextmanager

import pytest

from clients.camera import seat as seat_module
from clients.camera.room_link import RoomLink
from clients.camera.saved_token import saved_token_for
from clients.camera.seat import KeptSeat
from clients.connection import ServerClock
from game_rules.errors import UserError
from game_rules.protocol.commands import Readmit, Remove
from game_rules.protocol.messages import Pong
from server.network.certificate import fingerprint
from tests.support.sockets import PATIENCE_S, until


@asynccontextmanager
async def sitting(folder, link, readmit_pass=None):
    with saved_token_for(folder, link, ["Sam"]) as saved:
        seat = KeptSeat(link, saved, ["Sam"], readmit_pass)
        seat.holding = asyncio.create_task(seat.hold())
        taken = asyncio.create_task(seat.taken.wait())
        try:
            done, _ = await asyncio.wait([seat.holding, taken], return_when="FIRST_COMPLETED")
            await done.pop()
            yield seat
        finally:
            seat.holding.cancel()
            taken.cancel()
            await asyncio.wait([seat.holding])


async def eventually(condition):
    async with asyncio.timeout(PATIENCE_S):
        while not condition():  # noqa: ASYNC110 - a seat has no event for each of its changes
            await asyncio.sleep(0.01)


def secure_link(lesson, pin):
    return RoomLink(f"https://localhost:{lesson.server.https_port}", lesson.code, pin)


@pytest.fixture
def link(lesson):
    return secure_link(lesson, fingerprint(lesson.server.folder.certificate))


async def test_an_impostor_is_sent_nothing(lesson, tmp_path):
    heard = asyncio.get_running_loop().create_future()

    async def listen(reader, writer):
        heard.set_result((await asyncio.gather(reader.read(), return_exceptions=True))[0])
        writer.close()

    # TLS 1.2 finishes the server's handshake first, so the impostor is sure to be listening.
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.maximum_version = ssl.TLSVersion.TLSv1_2
    tls.load_cert_chain(lesson.server.folder.certificate)
    async with await asyncio.start_server(listen, "127.0.0.1", 0, ssl=tls) as impostor:
        url = f"https://127.0.0.1:{impostor.sockets[0].getsockname()[1]}"
        with pytest.raises(UserError, match="not the one in the link"):
            async with sitting(tmp_path, RoomLink(url, lesson.code, "0" * 64)):
                pass
        assert await heard == b""


async def test_without_a_pin_the_certificate_must_be_trusted(lesson, tmp_path, monkeypatch):
    with pytest.raises(UserError, match=r"not trusted.*#cert="):
        async with sitting(tmp_path, secure_link(lesson, None)):
            pass
    monkeypatch.setenv("SSL_CERT_FILE", str(lesson.server.folder.certificate))
    async with sitting(tmp_path, secure_link(lesson, None)) as seat:
        assert seat.connection.view.me.names == ["Sam"]


async def test_dead_wifi_is_noticed_and_the_seat_resumed(lesson, wifi, tmp_path, monkeypatch):
    monkeypatch.setattr(seat_module, "_PATIENCE_S", 0.5)
    async with sitting(tmp_path, RoomLink(wifi.url, lesson.code, None)) as seat:
        await until(lesson.teacher, lambda view: view.notes and view.notes[0].camera)
        wifi.carrying = False
        await eventually(lambda: not seat.connection)
        assert not await seat.send(b"stale")
        await until(lesson.teacher, lambda view: not view.seats[0].connected)
        wifi.carrying = True
        await until(lesson.teacher, lambda view: view.seats[0].connected and view.notes[0].camera)
    assert len(lesson.teacher.view.seats) == 1


async def test_a_restarted_program_resumes_its_seat_and_a_second_gets_its_own(link, tmp_path):
    async with sitting(tmp_path, link):
        pass
    async with sitting(tmp_path, link) as again, sitting(tmp_path, link) as second:
        assert (again.connection.welcome.seat, second.connection.welcome.seat) == (1, 2)
    assert {file.stat().st_mode & 0o777 for file in tmp_path.iterdir()} == {0o600}


async def test_a_dead_ticket_gives_way_to_a_new_seat(link, tmp_path):
    with saved_token_for(tmp_path, link, ["Sam"]) as saved:
        saved.keep("from an earlier lesson")
    async with sitting(tmp_path, link) as seat:
        assert seat.connection.welcome.seat == 1


async def test_a_removed_pupil_needs_a_pass_and_stays_until_the_lesson_ends(lesson, link, tmp_path):
    async with sitting(tmp_path, link) as seat:
        await lesson.teacher.send(Remove(seats=[1]))
        with pytest.raises(UserError, match="--pass"):
            await seat.holding
    await lesson.teacher.send(Readmit(seat=1))
    await until(lesson.teacher, lambda view: view.former and view.former[0].readmit_pass)
    async with sitting(tmp_path, link, lesson.teacher.view.former[0].readmit_pass) as seat:
        assert seat.connection.welcome.seat == 1
        await lesson.control("end_lesson")
        await seat.holding
    assert all(file.suffix == ".lock" for file in tmp_path.iterdir())


def test_the_clock_trusts_the_quickest_trip_but_follows_drift_and_sleep():
    clock = ServerClock()

    def pong(offset_ms, trip_ms):
        clock.learn(Pong(client_ms=0, server_ms=offset_ms + trip_ms / 2), received_ms=trip_ms)
        return clock.offset_ms

    assert [pong(100, trip_ms=2), pong(130, trip_ms=80)] == [100, 100]
    assert [pong(103, trip_ms=10) for _ in range(12)][-1] == 103
    assert pong(5_000, trip_ms=80) == 5_000
