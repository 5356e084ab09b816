"""Every kind of socket that the server takes, by how its path begins."""

from collections.abc import Callable
from functools import partial

from game_rules.refusal import Refusal
from server.access import Access
from server.camera_download.session import CameraDownloads
from server.rooms.services import RoomServices
from server.sockets.session import Session
from server.sockets.transport import Listener, Socket


class SocketRoutes:
    def __init__(self, access: Access, services: RoomServices, downloads: CameraDownloads) -> None:
        self._access = access
        self.by_prefix: dict[str, Callable[[Socket, str], Listener]] = {
            "/socket/": partial(Session, access, services),
            "/camera-download": lambda socket, _: downloads.accept(socket),
        }
        """Each is given the socket and the rest of its path."""

    def accept(self, socket: Socket, path: str, host: str | None, origin: str | None) -> Listener:
        self._access.check_site(host, origin)
        for prefix, listen in self.by_prefix.items():
            if path.startswith(prefix):
                return listen(socket, path.removeprefix(prefix))
        raise Refusal("no_such_room")
