"""A class that plays on Handplay with the default settings, doing all that a browser would."""

import asyncio
import json
import ssl
from collections import deque
from collections.abc import Iterator
from functools import partial
from itertools import cycle
from random import Random

from benchmarks.capacity.hands import CLASS_SIZE, FRAME_MS, Tally, at, drawing, now_ms, throwing
from benchmarks.capacity.light_socket import LightSocket
from benchmarks.local_server import LocalServer
from clients.frame_filter import FrameFilter
from clients.simulated.classroom import open_room
from clients.simulated.pupil import joining
from game_rules.ink.canvas import Op, decode_marks
from game_rules.protocol import PING_EVERY_MS
from game_rules.protocol.camera_order import CameraOrder
from game_rules.protocol.frames import HandsFrame
from game_rules.protocol.messages import Greeting, Teach
from game_rules.protocol.patches import Json, patched
from game_rules.throws.moves import MOVES

MEAN_THINKING_MS = 8_000
SAY_END_AFTER_MS = 300


class PageSocket(LightSocket):
    def __init__(self) -> None:
        super().__init__()
        self.seated = asyncio.Event()
        self.view: Json = None
        self.token = ""
        self._quickest_ms = float("inf")
        self.offset_ms = 0.0

    def greet(self, greeting: Greeting) -> None:
        as_a_page = {"patches": True, "page": str(id(self))}
        self.send(greeting.model_copy(update=as_a_page).model_dump_json())

    def say(self, **message: object) -> None:
        self.send(json.dumps(message))

    def keep_checking(self) -> None:
        if not self.closed:
            self.say(type="ping", client_ms=now_ms())
            at(now_ms() + PING_EVERY_MS, self.keep_checking)

    def on_binary(self, data: bytes) -> None:
        return

    def on_text(self, data: bytes) -> None:
        if data.startswith(b'{"type":"pulse"'):
            if not data.endswith(b"null}"):
                self.send(data.replace(b"pulse", b"echo").decode())
        elif data.startswith(b'{"type":"update"'):
            self.view = json.loads(data)["view"]
            self.seated.set()
            self.on_view(self.view)
        elif data.startswith(b'{"type":"patch"'):
            self.view = patched(self.view, json.loads(data)["changes"])
            self.on_view(self.view)
        elif data.startswith(b'{"type":"welcome"'):
            self.token = json.loads(data)["token"]
        elif data.startswith(b'{"type":"pong"'):
            pong = json.loads(data)
            if (trip_ms := now_ms() - pong["client_ms"]) < self._quickest_ms:
                self._quickest_ms = trip_ms
                self.offset_ms = pong["server_ms"] - pong["client_ms"] - trip_ms / 2

    def on_view(self, view: Json) -> None:
        return


class Teacher(PageSocket):
    def on_view(self, view: Json) -> None:
        if view["scene"]["phase"] == "podium":
            self.say(type="control", do="start")


class HandplayPupil(PageSocket):
    def __init__(self, tally: Tally, chance: Random) -> None:
        super().__init__()
        self._tally = tally
        self._chance = chance
        self._doing: object = None
        self._filter = FrameFilter()
        self._unanswered_ms: deque[float] = deque()
        self._held: list[HandsFrame] | None = None
        """Frames from after the cutoff, for as long as the commitment has yet to come."""

    def on_text(self, data: bytes) -> None:
        super().on_text(data)
        if data.startswith(b'{"type":"commitment"'):
            held, self._held = self._held or [], None
            for frame in held:
                self._stream(frame)

    def on_view(self, view: Json) -> None:
        stage, shown = view["stage"], view["scene"]["round"]
        doing = stage and shown and (shown["id"], stage["phase"])
        if doing == self._doing:
            return
        self._doing = doing
        self._unanswered_ms.clear()
        phase_ms = self._chance.uniform(0, FRAME_MS)
        if doing and stage["phase"] == "throwing":
            self._throw(view, phase_ms)
        elif doing and stage["phase"] == "drawing" and stage["brush"]:
            frames = cycle(drawing(self._chance.randrange(4)))
            self._draw(doing, frames, CameraOrder(**view["camera"]), now_ms() + phase_ms)
        elif doing and stage["phase"] == "drawing":
            self._think(doing, shown["id"])

    def on_binary(self, data: bytes) -> None:
        """An artist is sent a mark for each frame, as their guessers are sent its ink."""
        if self._unanswered_ms:
            for mark in decode_marks(data[1:]):
                if mark.op <= Op.HOVER and self._unanswered_ms:
                    self._tally.ink_delays_ms.append(now_ms() - self._unanswered_ms.popleft())

    def _throw(self, view: Json, phase_ms: float) -> None:
        order, origin_ms = CameraOrder(**view["camera"]), view["scene"]["round"]["origin_ms"]
        schedule, self._held = view["stage"]["schedule"], []
        start_ms = origin_ms + schedule["beats_ms"][0] + phase_ms
        cutoff_ms = origin_ms + schedule["cutoff_ms"]
        for number, pose in enumerate(throwing(self._chance.choice(MOVES))):
            frame = pose._replace(captured_ms=start_ms + number * FRAME_MS)
            if self._filter.passes(frame, order, origin_ms):
                send = self._stream if frame.captured_ms < cutoff_ms else self._stream_once_sealed
                at(frame.captured_ms - self.offset_ms, partial(send, frame))
        say = partial(self.say, type="act", round=view["scene"]["round"]["id"])
        end_ms = origin_ms + schedule["end_ms"] + SAY_END_AFTER_MS
        for until, at_ms in (("cutoff", cutoff_ms), ("end", end_ms)):
            at(at_ms - self.offset_ms, partial(say, action={"type": "all_sent", "until": until}))

    def _stream_once_sealed(self, frame: HandsFrame) -> None:
        if self._held is None:
            self._stream(frame)
        else:
            self._held.append(frame)

    def _draw(
        self, doing: object, frames: Iterator[HandsFrame], order: CameraOrder, due_ms: float
    ) -> None:
        if doing == self._doing and not self.closed:
            frame = next(frames)._replace(captured_ms=now_ms() + self.offset_ms)
            if self._filter.passes(frame, order, 0):
                self._unanswered_ms.append(now_ms())
                self._stream(frame)
            at(due_ms + FRAME_MS, partial(self._draw, doing, frames, order, due_ms + FRAME_MS))

    def _think(self, doing: object, round_id: int) -> None:
        def guess() -> None:
            if doing == self._doing and not self.closed:
                text = f"guess {self._chance.randrange(10_000)}"
                self.say(type="act", round=round_id, action={"type": "guess", "text": text})
                self._think(doing, round_id)

        at(now_ms() + self._chance.expovariate(1 / MEAN_THINKING_MS), guess)

    def _stream(self, frame: HandsFrame) -> None:
        self._tally.frames += 1
        self.send(frame.encode())


class HandplayClass:
    def __init__(
        self, server: LocalServer, game: str, tally: Tally, chance: Random, *, tls: bool
    ) -> None:
        self._tls = ssl.create_default_context(cafile=server.folder.certificate) if tls else None
        self._server = server
        self._game = game
        self._teacher = Teacher()
        self._pupils = [HandplayPupil(tally, Random(chance.random())) for _ in range(CLASS_SIZE)]
        self.sockets = [self._teacher, *self._pupils]

    async def join(self) -> None:
        server = self._server
        code = await open_room(server.url, server.key, simulated=True)
        port = server.https_port if self._tls else server.port
        for page in self.sockets:
            await page.open(port, f"/socket/{code}", self._tls)
            page.greet(Teach(key=server.key) if page is self._teacher else joining(""))
            page.keep_checking()
            page.say(type="camera", on=True)
        await asyncio.gather(*(page.seated.wait() for page in self.sockets))

    def start(self) -> None:
        self._teacher.say(type="configure", settings={"game": self._game})
        self._teacher.say(type="control", do="start")
