"""A room that can be put down and picked up again from its log, as after an erasure."""

from functools import cached_property

from server.audience import Client
from server.runner import RoomRunner


class HostedRoom(RoomRunner):
    @property
    def playing(self) -> bool:
        return self._room.lesson.in_game and not self._room.show.pause

    def attach(self, client: Client) -> None:
        super().attach(client)
        self._attached.add(client)

    def detach(self, client: Client) -> None:
        self._attached.discard(client)
        super().detach(client)

    def put_down(self) -> None:
        """Makes `run` save and return. Clients take it for a dropped connection, and come back."""
        for client in list(self._attached):
            self.detach(client)
            client.socket.close()
        self._room.lesson.closed = True  # Only this copy: the log says nothing of it.
        self._note_change()

    @cached_property
    def _attached(self) -> set[Client]:
        return set()
