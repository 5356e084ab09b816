"""A Python client's end of the game socket."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError
from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed

from clients.catalogue import RefusedError
from game_rules.errors import UserError
from game_rules.model import Model
from game_rules.protocol import messages
from game_rules.protocol.views import View

_SERVER_MESSAGE: TypeAdapter[messages.ServerMessage] = TypeAdapter(messages.ServerMessage)
_FIRST_CLOCK_SAMPLES = 4
_CLOCK_SAMPLES_KEPT = 12
_HEARTBEAT_S = 1


class DisconnectedError(UserError):
    def __init__(self) -> None:
        super().__init__("Lost the connection to the server; check that it is still running.")


class Received(NamedTuple):
    message: Model
    at_ms: float
    """On the server's clock."""


class ServerClock:
    """The server's time, by the quickest of the recent round trips."""

    def __init__(self) -> None:
        self.samples: list[tuple[float, float]] = []
        self.offset_ms = 0.0

    def learn(self, pong: messages.Pong, received_ms: float) -> None:
        trip_ms = received_ms - pong.client_ms
        offset_ms = pong.server_ms - (pong.client_ms + trip_ms / 2)
        # A sample is right to within half its trip. One that cannot be is from before a sleep.
        self.samples = [
            (earlier_trip_ms, earlier_offset_ms)
            for earlier_trip_ms, earlier_offset_ms in self.samples[1 - _CLOCK_SAMPLES_KEPT :]
            if abs(earlier_offset_ms - offset_ms) <= earlier_trip_ms + trip_ms
        ] + [(trip_ms, offset_ms)]
        _, self.offset_ms = min(self.samples)


class Connection:
    welcome: messages.Welcome
    view: View

    def __init__(
        self,
        socket: ClientConnection,
        on_data: Callable[[str | bytes], None],
        view_after_cue: Callable[[View, Model], View],
    ) -> None:
        self.refusals: list[messages.Refused] = []
        self.heard: dict[type[Model], Received] = {}
        """The last message of each type, which is where to find cues and the invitation."""
        self._socket = socket
        self._on_data = on_data
        self._view_after_cue = view_after_cue
        self._changed = asyncio.Condition()
        self._ended: UserError | None = None
        self._clock = ServerClock()
        self._pongs = 0
        self._pings_wanted = _FIRST_CLOCK_SAMPLES

    def server_ms(self, at_local_ms: float | None = None) -> float:
        """The server's time now, or at an earlier reading of `local_ms`."""
        return (local_ms() if at_local_ms is None else at_local_ms) + self._clock.offset_ms

    async def send(self, message: Model | bytes) -> None:
        try:
            await self._socket.send(
                message if isinstance(message, bytes) else message.model_dump_json()
            )
        except ConnectionClosed:
            raise self._ended or DisconnectedError() from None

    async def until(self, condition: Callable[[], object]) -> None:
        """Waits for a condition on the view. Raises `UserError` if the connection ends first."""
        async with self._changed:
            await self._changed.wait_for(lambda: condition() or self._ended)
        if self._ended and not condition():
            raise self._ended

    async def listen(self) -> None:
        try:
            async for data in self._socket:
                self._on_data(data)
                if isinstance(data, str):
                    await self._take(_SERVER_MESSAGE.validate_json(data))
                    await self._notify()
        except ConnectionClosed:
            pass
        except ValidationError:
            self._ended = RefusedError(messages.Refused(code="wrong_protocol"))
        self._ended = self._ended or DisconnectedError()
        await self._notify()

    async def greet(self, greeting: messages.Greeting) -> bool:
        """False if the room needs a moment, after which a new socket will be let in."""

        def is_put_off() -> bool:
            return any(each.code == "one_moment" for each in self.refusals)

        await self._ping()
        await self.send(greeting)
        await self.until(lambda: (hasattr(self, "view") and self._pongs) or is_put_off())
        return not is_put_off()

    async def keep_in_touch(self, patience_s: float) -> None:
        """Follows the server's clock. Raises on silence, since dead Wi-Fi closes nothing."""
        with suppress(TimeoutError):
            while True:
                async with asyncio.timeout(patience_s):
                    await self._round_trip()
                with suppress(TimeoutError):  # A pause that the connection's end cuts short.
                    async with asyncio.timeout(_HEARTBEAT_S):
                        await self.until(lambda: False)
        self._socket.transport.abort()
        raise DisconnectedError

    async def _round_trip(self) -> None:
        answered = self._pongs
        await self._ping()
        await self.until(lambda: self._pongs > answered)

    async def _take(self, message: messages.ServerMessage) -> None:
        self.heard[type(message)] = Received(message, self.server_ms())
        match message:
            case messages.Welcome():
                self.welcome = message
            case messages.Update():
                self.view = message.view
            case messages.Refused():
                self.refusals.append(message)
                if message.final:
                    self._ended = RefusedError(message)
            case messages.Pong():
                self._clock.learn(message, local_ms())
                self._pongs += 1
                if self._pongs < self._pings_wanted:
                    await self._ping()
            case messages.Pulse(asked_ms=int()):
                await self._say(messages.Echo(asked_ms=message.asked_ms))
            case messages.Resync():
                self._clock.samples.clear()
                self._pings_wanted = self._pongs + _FIRST_CLOCK_SAMPLES
                await self._ping()
            case _ if hasattr(self, "view"):
                self.view = self._view_after_cue(self.view, message)

    async def _ping(self) -> None:
        await self._say(messages.Ping(client_ms=local_ms()))

    async def _say(self, message: Model) -> None:
        with suppress(ConnectionClosed):  # The refusal that explains why may still be unread.
            await self._socket.send(message.model_dump_json())

    async def _notify(self) -> None:
        async with self._changed:
            self._changed.notify_all()


def local_ms() -> float:
    return time.perf_counter() * 1000
