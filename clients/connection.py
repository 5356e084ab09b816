"""A Python client's end of the game socket."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from ssl import SSLContext

from pydantic import TypeAdapter
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidHandshake

from clients.catalogue import RefusedError
from game_rules.errors import UserError
from game_rules.model import Model
from game_rules.protocol import messages
from game_rules.room.views import View

_SERVER_MESSAGE: TypeAdapter[messages.ServerMessage] = TypeAdapter(messages.ServerMessage)
_CLOCK_SAMPLES = 4


class DisconnectedError(UserError):
    def __init__(self) -> None:
        super().__init__("Lost the connection to the server; check that it is still running.")


class Connection:
    welcome: messages.Welcome
    view: View

    def __init__(self, socket: ClientConnection, on_data: Callable[[str | bytes], None]) -> None:
        self.refusals: list[messages.Refused] = []
        self._socket = socket
        self._on_data = on_data
        self._changed = asyncio.Condition()
        self._ended: UserError | None = None
        self._clock_samples: list[tuple[float, float]] = []

    def server_ms(self) -> float:
        """The server's time, by the quickest round trip so far."""
        _, offset_ms = min(self._clock_samples, default=(0, 0))
        return _local_ms() + offset_ms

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
        with suppress(ConnectionClosed):
            async for data in self._socket:
                self._on_data(data)
                if isinstance(data, str):
                    await self._take(_SERVER_MESSAGE.validate_json(data))
                    await self._notify()
        self._ended = self._ended or DisconnectedError()
        await self._notify()

    async def greet(self, greeting: messages.Greeting) -> None:
        await self._ping()
        await self.send(greeting)
        await self.until(lambda: hasattr(self, "view") and self._clock_samples)

    async def _take(self, message: messages.ServerMessage) -> None:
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
                trip_ms = _local_ms() - message.client_ms
                offset_ms = message.server_ms - (message.client_ms + trip_ms / 2)
                self._clock_samples.append((trip_ms, offset_ms))
                if len(self._clock_samples) < _CLOCK_SAMPLES:
                    await self._ping()
            case messages.Resync():
                self._clock_samples.clear()
                await self._ping()

    async def _ping(self) -> None:
        with suppress(ConnectionClosed):  # The refusal that explains why may still be unread.
            await self._socket.send(messages.Ping(client_ms=_local_ms()).model_dump_json())

    async def _notify(self) -> None:
        async with self._changed:
            self._changed.notify_all()


@asynccontextmanager
async def enter_room(
    server_url: str,
    code: str,
    greeting: messages.Greeting,
    *,
    ssl: SSLContext | None = None,
    on_data: Callable[[str | bytes], None] = lambda _: None,
) -> AsyncIterator[Connection]:
    """Yields once the first view has arrived. `on_data` is shown every message, ink included."""
    url = f"{server_url.replace('http', 'ws', 1)}/socket/{code}"
    try:
        socket = await connect(url, ssl=ssl, proxy=None, compression=None, ping_interval=None)
    except (OSError, InvalidHandshake):
        raise DisconnectedError from None
    connection = Connection(socket, on_data)
    listening = asyncio.create_task(connection.listen())
    try:
        await connection.greet(greeting)
        yield connection
    finally:
        await socket.close()
        await listening


def _local_ms() -> float:
    return time.perf_counter() * 1000
