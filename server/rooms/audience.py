"""The clients of one room, and what each has been shown."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from game_rules.hands.camera_hands import CameraHands
from game_rules.model import Model, SeatId
from game_rules.protocol import messages
from game_rules.refusal import Refusal
from game_rules.room.room import Room
from game_rules.room.view_builder import CameraNeed
from game_rules.round import Feed, Viewer
from server import limits
from server.network.addresses import LocalNetwork
from server.rooms.receipts import Receipt
from server.rooms.updates import ShownView, Updates
from server.sockets.transport import Packet, Socket, pack


@dataclass(eq=False, slots=True)
class Client:
    socket: Socket
    role: Literal["player", "screen", "teacher"]
    seat: SeatId | None = None
    token: str | None = None
    shown: ShownView = field(default_factory=ShownView)
    receipt: Receipt | None = None
    """Only for a client that named its page."""
    unread_frames: int = 0
    camera: CameraHands = field(default_factory=CameraHands)


class Audience:
    def __init__(
        self, code: str, room: Room, network: LocalNetwork, compose_again: Callable[[], None]
    ) -> None:
        self._code = code
        self._room = room
        self._network = network
        self._updates = Updates(compose_again)
        self._clients: dict[Client, None] = {}  # An ordered set.
        self._followers: dict[Feed, list[Client]] = {}
        # Both as the last views were composed.
        self._builder = room.views()
        self._viewers: list[tuple[Client, Viewer]] = []

    def __contains__(self, client: Client) -> bool:
        return client in self._clients

    def __iter__(self) -> Iterator[Client]:
        return iter(self._clients)

    def viewer(self, client: Client) -> Viewer:
        """Raises `Refusal` if the client's place in the room has gone."""
        if self._room.lesson.closed:
            raise Refusal("lesson_over")
        return self._room.player(client.seat) if client.seat else Viewer(client.role)

    def camera_need(self, seat: SeatId | None) -> CameraNeed:
        viewer = next((viewer for client, viewer in self._viewers if client.seat == seat), None)
        return self._builder.camera_need(viewer) if viewer else CameraNeed()

    def add(self, client: Client) -> None:
        """A seat is played from one device, so its newest socket replaces any other."""
        alike = [other for other in self._clients if other.seat == client.seat]
        if client.seat:
            for other in alike:
                self.remove(other)
                _dismiss(other, Refusal("replaced"))
        elif len(alike) >= limits.SCREENS_AND_TEACHERS_IN_ROOM:
            raise Refusal("too_many_screens", limits.SCREENS_AND_TEACHERS_IN_ROOM)
        self._clients[client] = None

    def remove(self, client: Client) -> None:
        self._clients.pop(client, None)

    def note_command(self, sender: Client) -> None:
        """The sender sees what comes of it at once, and everyone does if that is the teacher."""
        for client in self._clients if sender.role == "teacher" else [sender]:
            client.shown.is_awaited = True

    def broadcast(self, packet: Packet) -> None:
        for client in self._clients:
            client.socket.send(packet)

    def invite(self, clients: list[Client] | None = None) -> None:
        """Tells screens and teachers how pupils get in."""
        hosts = [client for client in clients or self._clients if client.role != "player"]
        if hosts:
            link = self._network.join_link(self._code)
            camera_url = self._network.camera_url(self._code)
            _send(messages.Invitation(**dict(link), camera_url=camera_url), hosts)

    def compose(self) -> Callable[[], None]:
        """Takes everyone's view as of now. Call the result once that state is on disk."""
        builder = self._builder = self._room.views()
        self._viewers = []
        updates: list[tuple[Client, Packet]] = []
        newcomers: list[Client] = []
        dismissals: list[tuple[Client, Refusal]] = []
        followers: dict[Feed, list[Client]] = {}
        for client in list(self._clients):
            try:
                viewer = self.viewer(client)
            except Refusal as refusal:
                self.remove(client)
                dismissals.append((client, refusal))
                continue
            self._viewers.append((client, viewer))
            if not client.shown.json:
                newcomers.append(client)
            if update := self._updates.next_for(client.shown, builder.view(viewer)):
                updates.append((client, update))
            for feed in builder.feeds(viewer):
                followers.setdefault(feed, []).append(client)
        self._updates.finish(len(self._clients))

        def deliver() -> None:
            for client, refusal in dismissals:
                _dismiss(client, refusal)
            self._welcome(newcomers)
            self._route(followers)
            for client, update in updates:
                client.socket.send(update)

        return deliver

    def tell_news(self) -> None:
        """Of a quiet move, when nothing else has changed since the last views were sent."""
        hearers: dict[int, tuple[Model, list[Client]]] = {}  # By identity, as hashing is slow.
        for client, viewer in self._viewers:
            if news := self._builder.news(viewer):
                client.shown.has_news = True
                hearers.setdefault(id(news), (news, []))[1].append(client)
        for news, clients in hearers.values():
            _send(news, clients)

    def flush_feeds(self) -> None:
        for feed, clients in self._followers.items():
            if news := feed.drain():
                _send(news, clients)

    def _welcome(self, newcomers: list[Client]) -> None:
        port = self._network.https_port
        for client in newcomers:
            received = client.receipt.count if client.receipt else None
            welcome = messages.Welcome(
                seat=client.seat, token=client.token, https_port=port, received=received
            )
            client.socket.send(pack(welcome))
            if client.seat:
                self._room.link_watch.links.note_welcome(client.seat)
        if newcomers:
            self.invite(newcomers)

    def _route(self, followers: dict[Feed, list[Client]]) -> None:
        """Starts each new follower of a feed on its snapshot, with nothing missed or repeated."""
        self.flush_feeds()
        for feed, clients in followers.items():
            if newcomers := set(clients).difference(self._followers.get(feed, ())):
                feed.drain()
                _send(feed.snapshot(), newcomers)
        self._followers = followers


def _send(message: Model | bytes | None, clients: Iterable[Client]) -> None:
    if message:
        packet = pack(message)
        for client in clients:
            client.socket.send(packet)


def _dismiss(client: Client, refusal: Refusal) -> None:
    client.socket.send(pack(messages.Refused.of(refusal, final=True)))
    client.socket.close()
