"""A real room runner and pupils' pages on a virtual clock, with Wi-Fi that can stall or drop.

`Page` does what clients/web/src/net does: it echoes pulses, keeps an outbox, gives up on a silent
socket, and sends again what the server says that it never got.
"""

import asyncio
import selectors
from collections import deque
from contextlib import asynccontextmanager
from types import SimpleNamespace

from pydantic import TypeAdapter

from game_rules.protocol import messages
from game_rules.protocol.commands import Act, Camera
from game_rules.protocol.frames import decode_frames
from game_rules.refusal import Refusal
from server.microbit.router import MicrobitRouter
from server.rooms.audience import Client
from server.rooms.hand_reader import HandReader
from server.rooms.runner import RoomRunner
from server.rooms.scheduler import Scheduler, WorkQueue
from tests.support.rooms import LIBRARY, Class

GIVE_UP_AFTER_MS = 4_000
RETRY_MS = 750
_SERVER_MESSAGE = TypeAdapter(messages.ServerMessage)


class _Skipping(selectors.DefaultSelector):
    now_s = 1_000.0

    def select(self, timeout=None):
        assert timeout is not None, "Nothing more will ever happen."
        self.now_s += timeout
        return []


class VirtualLoop(asyncio.SelectorEventLoop):
    """Jumps to its next timer instead of waiting for it."""

    def __init__(self):
        self._skipping = _Skipping()
        super().__init__(self._skipping)

    def time(self):
        return self._skipping.now_s


def now_ms():
    return round(asyncio.get_running_loop().time() * 1000, 3)


async def sleep_ms(ms):
    await asyncio.sleep(ms / 1000)


class Wifi:
    """One device's link. It takes a millisecond each way, unless it is down."""

    def __init__(self):
        self.down_until_ms = 0
        self.socket = None

    def stall(self, ms):
        self.down_until_ms = now_ms() + ms

    def drop(self, ms):
        """Loses all that is on its way, and all that is sent until the page notices at the end."""
        self.stall(ms)
        asyncio.get_running_loop().call_later((ms - 1) / 1000, self.socket.close)

    def reset(self, ms):
        """Both ends are told at once, and no new socket gets through until the end."""
        self.stall(ms)
        self.socket.close()


class Socket:
    """Both ends of one connection."""

    link_delay = SimpleNamespace(ms=2)
    said_goodbye = False

    def __init__(self, page, runner):
        self.client = Client(self, "player", page.seat)
        self.is_open = True
        self._page, self._runner = page, runner
        self._on_the_way = deque()

    def send(self, packet):
        payload = packet[{126: 4, 127: 10}.get(packet[1], 2) :]
        is_text = packet[0] == 0x81
        self._carry(
            self._page.receive, _SERVER_MESSAGE.validate_json(payload) if is_text else payload
        )

    def write(self, message):
        self._carry(self._arrive, message)

    def close(self):
        if self.is_open:
            self.is_open = False
            self._runner.detach(self.client)

    def _carry(self, to, message):
        self._on_the_way.append((to, message))
        if len(self._on_the_way) == 1:
            asyncio.get_running_loop().call_later(0.001, self._deliver)

    def _deliver(self):
        if (down_ms := self._page.wifi.down_until_ms - now_ms()) > 0:
            asyncio.get_running_loop().call_later(down_ms / 1000, self._deliver)
            return
        arrived, self._on_the_way = self._on_the_way, deque()
        for to, message in arrived if self.is_open else ():
            to(message)

    def _arrive(self, message):
        runner, client = self._runner, self.client
        if isinstance(message, messages.Echo):
            return runner.echo(client, message.asked_ms)
        client.receipt.note_one()
        try:
            if isinstance(message, bytes):
                runner.stream(client, decode_frames(message, now_ms()))
            else:
                runner.command(client, message)
        except Refusal as refusal:
            self._page.refusals.append(refusal.code)


class Page:
    def __init__(self, seat, told):
        self.seat, self.wifi = seat, Wifi()
        self.told = told
        """Where a scripted pupil finds what a real one would work out, such as the prompt."""
        self.has_camera = seat % 2 == 1
        self.view = None
        self.cues = {}
        self.ink_bytes = 0
        self.refusals = []
        self.holds = lambda message: False
        """What this is true of stays in the outbox, until a `flush` finds otherwise."""
        self._waiting, self._written = [], []
        self._is_welcome = False
        self._heard_ms = 0
        self._changed = asyncio.Event()

    @property
    def round_ms(self):
        shown = self.view.scene.round
        stopped_ms = shown.stopped_at_ms
        return round(now_ms() - shown.origin_ms) if stopped_ms is None else stopped_ms

    async def until(self, condition):
        while not (self.view and condition()):
            self._changed.clear()
            await self._changed.wait()

    def act(self, action):
        self.post(Act(round=self.view.scene.round.id, action=action))

    def post(self, message):
        self._waiting.append(message)
        self.flush()

    def flush(self):
        if self._is_welcome:
            due = [each for each in self._waiting if not self.holds(each)]
            self._waiting = [each for each in self._waiting if self.holds(each)]
            self._written += due
            for message in due:
                self.wifi.socket.write(message)

    async def stay_connected(self, runner):
        while True:
            socket = self.wifi.socket = Socket(self, runner)
            runner.attach(socket.client, f"page {self.seat}")
            self._heard_ms = now_ms()
            while socket.is_open and now_ms() - self._heard_ms < GIVE_UP_AFTER_MS:
                await sleep_ms(250)
            socket.close()
            self._is_welcome = False
            await sleep_ms(max(RETRY_MS / 2, self.wifi.down_until_ms - now_ms()))

    def receive(self, message):
        self._heard_ms = now_ms()
        match message:
            case messages.Pulse():
                if message.asked_ms is not None and self._is_welcome:
                    self.wifi.socket.write(messages.Echo(asked_ms=message.asked_ms))
                return
            case messages.Welcome():
                received, self._is_welcome = message.received or 0, True
                self._waiting[:0] = self._written[received:]
                del self._written[received:]
                self.flush()
                self.wifi.socket.write(messages.Echo())
                self.post(Camera(on=self.has_camera))
            case messages.Update():
                self.view = message.view
            case bytes():
                self.ink_bytes += len(message)
            case _:
                self.cues[type(message)] = message
        self._changed.set()


class VirtualClass:
    def __init__(self, pupils, **options):
        self.rules = Class(pupils, **options)
        self.pages = {seat: Page(seat, self.rules) for seat in self.rules.tokens}
        clock = SimpleNamespace(read=now_ms)
        self._reader = HandReader(LIBRARY.recogniser)
        self.runner = RoomRunner(
            "ROOM",
            self.rules.room,
            WorkQueue(Scheduler(clock)),
            SimpleNamespace(append=self._save),
            SimpleNamespace(https_port=0),
            MicrobitRouter(clock),
            self._reader,
        )

    @asynccontextmanager
    async def running(self):
        """Gives a function that starts a task, which is cancelled at the end."""
        async with asyncio.TaskGroup() as group:
            tasks = []

            def start(work):
                tasks.append(group.create_task(work))

            start(self.runner.run())
            start(self._reader.run())
            for page in self.pages.values():
                start(page.stay_connected(self.runner))
            await sleep_ms(100)
            yield start
            for task in tasks:
                task.cancel()

    def teacher(self, command):
        self.runner.command(Client(Socket, "teacher"), command)

    async def _save(self, code, unsaved):
        self.rules._log += unsaved
