"""The two ends of the MQTT pipe.

PREFIX/status/BRIDGE      retained JSON, from each port to "open" or its trouble; empty when gone
PREFIX/up/BRIDGE/PORT     a line from a micro:bit
PREFIX/down/BRIDGE/PORT   a line to a micro:bit
"""

import asyncio
import json
import logging
import re
from collections.abc import Callable
from functools import partial
from typing import Literal

import aiomqtt
from pydantic import TypeAdapter, ValidationError

from clients.bridge.broker import Broker, Outbox
from firmware.radio_link.pipe_source import Pipes, PipeSource, PortTrouble

MOST_PORTS = 64

_STATUS = TypeAdapter(dict[str, Literal["open"] | PortTrouble])

log = logging.getLogger(__name__)


def topic_level(name: str) -> str:
    return re.sub(r"[^\w.-]+", "-", name).strip("-") or "-"


class Bridge:
    """Stands in for the server beside the micro:bits."""

    def __init__(self, broker: Broker, name: str) -> None:
        self._broker = broker
        self._name = topic_level(name)
        self._outbox = Outbox()
        self._status: dict[str, str] = {}
        self._writers: dict[str, Callable[[str], None]] = {}

    async def run(self, source: PipeSource) -> None:
        will = aiomqtt.Will(self._topic("status"), retain=True)
        await asyncio.gather(
            source(self), self._broker.stay_connected(self._talk, lambda: None, will)
        )

    def open(self, pipe: str, write: Callable[[str], None]) -> None:
        self._writers[self._topic("down", pipe)] = write
        self._note(pipe, "open")

    def receive(self, pipe: str, line: str) -> None:
        self._outbox.post(self._topic("up", pipe), line)

    def flag(self, pipe: str, trouble: PortTrouble) -> None:
        self._note(pipe, trouble)

    def close(self, pipe: str) -> None:
        self._writers.pop(self._topic("down", pipe), None)
        self._status.pop(topic_level(pipe), None)
        self._announce()

    async def _talk(self, client: aiomqtt.Client) -> None:
        await client.subscribe(f"{self._topic('down')}/+")
        try:
            await self._outbox.exchange(client, self._on_message, self._announce)
        except asyncio.CancelledError:
            # A broker keeps the last will for a connection that is lost, not one that is closed.
            await client.publish(self._topic("status"), retain=True)
            raise

    def _on_message(self, topic: str, line: str, retained: bool) -> None:
        if not retained and (write := self._writers.get(topic)):
            write(line)

    def _note(self, pipe: str, state: str) -> None:
        if self._status.get(topic_level(pipe)) != state:
            log.warning("%s: %s", pipe, state.replace("_", " "))
            self._status[topic_level(pipe)] = state
            self._announce()

    def _announce(self) -> None:
        self._outbox.post(self._topic("status"), json.dumps(self._status), retain=True)

    def _topic(self, kind: str, *pipe: str) -> str:
        return "/".join((self._broker.prefix, kind, self._name, *map(topic_level, pipe)))


class Bridges:
    """Every bridge's ports, as pipes of the server's."""

    def __init__(self, broker: Broker, pipes: Pipes) -> None:
        self._broker = broker
        self._pipes = pipes
        self._outbox = Outbox()
        self._ports: dict[str, str] = {}

    async def run(self) -> None:
        await self._broker.stay_connected(self._talk, self._on_lost)

    async def _talk(self, client: aiomqtt.Client) -> None:
        self._pipes.close(self._broker.host)
        prefix = self._broker.prefix
        await client.subscribe([(f"{prefix}/status/+", 0), (f"{prefix}/up/+/+", 0)])
        await self._outbox.exchange(client, self._on_message)

    def _on_lost(self) -> None:
        for pipe in self._ports:
            self._pipes.close(pipe)
        self._ports.clear()
        self._pipes.flag(self._broker.host, "broker_unreachable")

    def _on_message(self, topic: str, text: str, retained: bool) -> None:
        kind, name = topic.removeprefix(f"{self._broker.prefix}/").split("/", 1)
        if kind == "status":
            self._on_status(name, text)
        elif not retained and self._ports.get(name) == "open":
            self._pipes.receive(name, text)

    def _on_status(self, bridge: str, text: str) -> None:
        try:
            listed = list(_STATUS.validate_json(text or "{}").items())[:MOST_PORTS]
        except ValidationError:
            return
        ports = {f"{bridge}/{topic_level(port)}": state for port, state in listed}
        for pipe in [each for each in self._ports if each.startswith(f"{bridge}/")]:
            if ports.get(pipe) != self._ports[pipe]:
                del self._ports[pipe]
                self._pipes.close(pipe)
        for pipe, state in ports.items():
            if state != "open":
                self._pipes.flag(pipe, state)
            elif pipe not in self._ports:
                down = f"{self._broker.prefix}/down/{pipe}"
                self._pipes.open(pipe, partial(self._outbox.post, down))
        self._ports |= ports
