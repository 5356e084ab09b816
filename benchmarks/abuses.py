"""Ways in which one client can lean on a server. Each goes on until it is cancelled."""

import asyncio
import json
import socket
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import NamedTuple, Self

from benchmarks.capacity.light_socket import LightSocket
from clients.games.air_art.doodles import hand_at
from clients.simulated.hand import camera_frame
from clients.simulated.pupil import joining
from game_rules.games.air_art.actions import Guess
from game_rules.games.air_art.settings import AirArtSettings
from game_rules.games.finger_maths.settings import FingerMathsSettings
from game_rules.limits import GUESS_LENGTH, GUESS_WINDOW_MS, GUESSES_IN_WINDOW
from game_rules.model import Model
from game_rules.protocol.commands import Act, Configure, Control, Leave, Use
from game_rules.protocol.game_types import GameSettings, Practise
from game_rules.protocol.messages import Resume, Teach
from server import limits

_LOOPBACK = "127.0.0.1"


class Target(NamedTuple):
    """A room on a server of one's own, on loopback."""

    port: int
    https_port: int
    code: str
    key: str
    scale: float
    """Of the numbers of seats and connections."""

    def scaled(self, number: int) -> int:
        return max(round(number * self.scale), 2)


class Caller(LightSocket):
    """Reads no more of the server's answers than it must, to leave its time for sending."""

    token = ""

    async def greet(self, target: Target, greeting: Model) -> Self:
        self._answered = asyncio.Event()
        (await self.open(target.port, f"/socket/{target.code}")).say(greeting)
        await self._answered.wait()
        return self

    def say(self, message: Model) -> None:
        self.send(message.model_dump_json())

    def on_text(self, data: bytes) -> None:
        if data.startswith(b'{"type":"welcome"'):
            self.token = json.loads(data)["token"]
        self._answered.set()


async def costly_guesses(target: Target) -> None:
    """Each of these characters folds to four words."""
    pupils = await _seat(target, 12)
    await _start(target, AirArtSettings())
    while True:
        for pupil in pupils:
            for shorter in range(GUESSES_IN_WINDOW):  # The same guess twice would count once.
                pupil.say(Act(round=1, action=Guess(text="\ufdfa" * (GUESS_LENGTH - shorter))))
        await asyncio.sleep(GUESS_WINDOW_MS / 1000)


async def bursts_of_frames(target: Target) -> None:
    pupils, rate = await _seat(target, target.scaled(60)), limits.MESSAGES_ON_SOCKET
    frames = [camera_frame([hand_at(100 + 9 * n + 300j, pinching=True)], n) for n in range(50)]
    while True:
        for pupil in pupils:
            pupil.say(Use(tool=Practise(on=True)))
            for _ in range(rate.burst // len(frames) - 1):
                pupil.send(b"".join(frames))
        await asyncio.sleep(rate.burst / rate.per_second)


async def joining_and_leaving(target: Target) -> None:
    while True:
        pupil = await Caller().greet(target, joining(""))
        pupil.say(Leave())
        await asyncio.sleep(0.001)
        pupil.close()


async def silent_connections(target: Target) -> None:
    """Half of them leave a TLS handshake unstarted."""
    held = []
    try:
        for number in range(target.scaled(limits.SOCKETS)):
            held.append(connection := socket.socket())
            connection.setblocking(False)
            port = target.https_port if number % 2 else target.port
            await asyncio.get_running_loop().sock_connect(connection, (_LOOPBACK, port))
        await asyncio.Event().wait()
    finally:
        for connection in held:
            connection.close()


async def junk_greetings(target: Target) -> None:
    async def keep_sending(junk_target: Target, greeting: Model) -> None:
        while True:
            (await Caller().greet(junk_target, greeting)).close()

    junk = (
        (target, Resume(token="junk")),
        (target, Teach(key="junk")),
        (target._replace(code="AAAAA"), joining("")),
    )
    await asyncio.gather(*(keep_sending(*each) for each in junk * target.scaled(10)))


async def reconnecting(target: Target) -> None:
    pupil, _ = await _seat(target, 2)
    await _start(target, FingerMathsSettings(own_pace=True))
    while True:
        pupil.close()
        pupil = await Caller().greet(target, Resume(token=pupil.token))


async def page_requests(target: Target) -> None:
    request = b"GET /assets/teacher.js HTTP/1.0\r\nHost: localhost\r\nAccept-Encoding: gzip\r\n\r\n"

    async def keep_asking() -> None:
        while True:
            with suppress(ConnectionError):
                reader, writer = await asyncio.open_connection(_LOOPBACK, target.port)
                writer.write(request)
                await reader.read()
                writer.close()

    await asyncio.gather(*(keep_asking() for _ in range(target.scaled(100))))


Abuse = Callable[[Target], Coroutine[None, None, None]]

ABUSES: tuple[Abuse, ...] = (
    costly_guesses,
    bursts_of_frames,
    joining_and_leaving,
    silent_connections,
    junk_greetings,
    reconnecting,
    page_requests,
)


async def _seat(target: Target, pupils: int) -> list[Caller]:
    return await asyncio.gather(*(Caller().greet(target, joining("")) for _ in range(pupils)))


async def _start(target: Target, settings: GameSettings) -> None:
    teacher = await Caller().greet(target, Teach(key=target.key))
    teacher.say(Configure(settings=settings))
    teacher.say(Control(do="start"))
    await asyncio.sleep(0.2)
