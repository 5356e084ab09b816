"""A connection to an MQTT broker that comes back by itself."""

import asyncio
import logging
import ssl
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self
from urllib.parse import unquote, urlsplit

import aiomqtt

from game_rules.errors import UserError

RETRY_S = 1
KEEPALIVE_S = 5
_PORTS = {"mqtt": 1883, "mqtts": 8883}
_BACKLOG = 1_000
_BAD_CREDENTIALS = (4, 5, 134, 135)

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Broker:
    host: str
    port: int
    prefix: str
    username: str | None
    password: str | None = field(repr=False)
    tls: ssl.SSLContext | None

    @classmethod
    def at(cls, url: str, password: str | None, authority: Path | None) -> Self:
        """From `mqtt[s]://[user[:password]@]host[:port][/prefix]`."""
        try:
            parts = urlsplit(url)
            port, prefix = parts.port or _PORTS[parts.scheme], parts.path.strip("/") or "handplay"
            if not parts.hostname or parts.scheme not in _PORTS or parts.fragment or "+" in prefix:
                raise ValueError
        except KeyError, ValueError:
            raise UserError(
                "That is not a broker's address; write it as mqtt://user@host or mqtts://user@host."
            ) from None
        if authority and parts.scheme != "mqtts":
            raise UserError("--mqtt-ca is for an encrypted connection; use mqtts://.")
        try:
            tls = ssl.create_default_context(cafile=authority) if parts.scheme == "mqtts" else None
        except ssl.SSLError:
            raise UserError(f"{authority} holds no PEM certificate; check --mqtt-ca.") from None
        username = parts.username and unquote(parts.username)
        password = unquote(parts.password) if parts.password else password
        return cls(parts.hostname, port, prefix, username, password, tls)

    async def stay_connected(
        self,
        talk: Callable[[aiomqtt.Client], Awaitable[None]],
        on_lost: Callable[[], None],
        will: aiomqtt.Will | None = None,
    ) -> None:
        """Raises `UserError` if the first connection is refused its credentials."""
        complaint, worked = "", False
        while True:
            try:
                async with self._client(will) as client:
                    log.warning("Connected to the broker at %s:%d.", self.host, self.port)
                    complaint, worked = "", True
                    await talk(client)
            except* aiomqtt.MqttError as errors:
                error = errors.exceptions[0]
                if not worked and getattr(error, "rc", None) in _BAD_CREDENTIALS:
                    raise UserError(
                        f"The broker at {self.host} refused that user; check the name and password."
                    ) from None
                if complaint != (complaint := str(error)):
                    log.warning(
                        "No broker at %s:%d (%s); trying again.", self.host, self.port, error
                    )
            on_lost()
            await asyncio.sleep(RETRY_S)

    def _client(self, will: aiomqtt.Will | None) -> aiomqtt.Client:
        return aiomqtt.Client(
            self.host,
            self.port,
            username=self.username,
            password=self.password,
            tls_context=self.tls,
            will=will,
            keepalive=KEEPALIVE_S,
            max_queued_incoming_messages=_BACKLOG,
        )


class Outbox:
    """Messages to publish, from code that cannot wait. With no connection they are dropped."""

    def __init__(self) -> None:
        self._queue: asyncio.Queue[tuple[str, str, bool]] | None = None

    def post(self, topic: str, text: str, *, retain: bool = False) -> None:
        if self._queue and not self._queue.full():
            self._queue.put_nowait((topic, text, retain))

    async def exchange(
        self,
        client: aiomqtt.Client,
        on_message: Callable[[str, str, bool], None],
        on_ready: Callable[[], None] = lambda: None,
    ) -> None:
        """Runs until the connection ends. `on_message` takes a topic, text and retained flag."""
        queue = self._queue = asyncio.Queue(_BACKLOG)

        async def publish() -> None:
            while True:
                topic, text, retain = await queue.get()
                await client.publish(topic, text, retain=retain)

        try:
            async with asyncio.TaskGroup() as group:
                group.create_task(publish())
                on_ready()
                async for message in client.messages:
                    text = bytes(message.payload).decode(errors="replace")
                    on_message(message.topic.value, text, message.retain)
        finally:
            self._queue = None
