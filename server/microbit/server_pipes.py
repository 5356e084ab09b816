"""Whose micro:bits are on the server's own ports and its MQTT bridges."""

from collections.abc import Callable

from firmware.radio_link.pipe_source import PortTrouble
from game_rules.text.names import name_key
from server.microbit.router import MicrobitRouter
from server.teachers.school import School


class ServerPipes:
    """A bridge that has a teacher's name is theirs. Any other pipe is the owner's."""

    def __init__(self, school: School) -> None:
        self._school = school
        self._routers: dict[str, MicrobitRouter] = {}

    def open(self, pipe: str, write: Callable[[str], None]) -> None:
        self._router(pipe).open(pipe, write)

    def receive(self, pipe: str, line: str) -> None:
        self._router(pipe).receive(pipe, line)

    def flag(self, pipe: str, trouble: PortTrouble) -> None:
        self._router(pipe).flag(pipe, trouble)

    def close(self, pipe: str) -> None:
        self._router(pipe).close(pipe)
        del self._routers[pipe]

    def _router(self, pipe: str) -> MicrobitRouter:
        """The same one until the pipe closes, whoever is added or removed meanwhile."""
        if pipe not in self._routers:
            # A bridge's pipe is BRIDGE/PORT, and the server's own is COM3 or /dev/ttyACM0.
            bridge = name_key(pipe.partition("/")[0] if "/" in pipe else "")
            named = (each for each in self._school if name_key(each.teacher.name) == bridge)
            self._routers[pipe] = next(named, self._school.owner).rooms.router
        return self._routers[pipe]
