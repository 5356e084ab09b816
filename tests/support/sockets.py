"""Lessons on a real server, held by real sockets."""

import asyncio
import csv
import io
from contextlib import AsyncExitStack

import httpx

from clients.connecting import enter_room
from clients.simulated.classroom import open_room
from clients.simulated.pupil import joining
from game_rules.games.air_art.actions import Guess
from game_rules.games.air_art.settings import AirArtSettings
from game_rules.protocol.commands import Act, Configure, Control
from game_rules.protocol.messages import Teach, Watch

PATIENCE_S = 30


async def until(connection, condition):
    """Waits until the connection's view meets the condition."""
    async with asyncio.timeout(PATIENCE_S):
        await connection.until(lambda: condition(connection.view))


async def next_refusal(connection):
    async with asyncio.timeout(PATIENCE_S):
        await connection.until(lambda: connection.refusals)
    return connection.refusals.pop(0).code


def is_drawing(view):
    return getattr(view.stage, "phase", None) == "drawing"


def read_csv(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


class Lesson:
    def __init__(self, server, code, stack):
        self.server = server
        self.code = code
        self._stack = stack

    async def enter(self, greeting, **options):
        entering = enter_room(self.server.url, self.code, greeting, **options)
        return await self._stack.enter_async_context(entering)

    async def teach(self):
        self.teacher = await self.enter(Teach(key=self.server.key))

    async def join(self, *names):
        return [await self.enter(joining(name)) for name in names]

    async def control(self, what):
        await self.teacher.send(Control(do=what))

    async def start(self, **settings):
        await self.begin(AirArtSettings(**settings))

    async def begin(self, settings):
        await self.teacher.send(Configure(settings=settings))
        await self.control("start")
        await until(self.teacher, lambda view: view.scene.phase == "round")

    @property
    def screen_pass(self):
        return Watch(screen_token=self.teacher.welcome.token)

    @property
    def prompt(self):
        return self.teacher.view.stage.prompt

    async def cast(self, pupils):
        """The artist and the guessers, once drawing has begun."""
        for pupil in pupils:
            await until(pupil, is_drawing)
        artist = next(pupil for pupil in pupils if pupil.view.stage.guessing.part == "artist")
        return artist, [pupil for pupil in pupils if pupil is not artist]

    async def guess(self, pupil, text):
        await pupil.send(Act(round=pupil.view.scene.round.id, action=Guess(text=text)))

    async def log(self, format_name="csv"):
        return (await self.ask(f"rooms/{self.code}/log.{format_name}")).content

    async def ask(self, path):
        """A request of the teacher's."""
        async with httpx.AsyncClient(trust_env=False, timeout=PATIENCE_S) as http:
            response = await http.get(
                f"{self.server.url}/api/{path}",
                headers={"authorization": f"Bearer {self.server.key}"},
            )
        return response.raise_for_status()

    async def boards_when(self, condition):
        """The teacher's overview of micro:bits, once it meets the condition."""
        async with asyncio.timeout(PATIENCE_S):
            while True:
                if condition(found := (await self.ask(f"rooms/{self.code}/boards")).json()):
                    return found
                await asyncio.sleep(0.2)


class Lessons:
    def __init__(self):
        self._stack = AsyncExitStack()

    async def open(self, server):
        return await self.attend(server, await open_room(server.url, server.key, simulated=False))

    async def attend(self, server, code):
        lesson = Lesson(server, code, self._stack)
        await lesson.teach()
        return lesson

    async def close(self):
        await self._stack.aclose()
