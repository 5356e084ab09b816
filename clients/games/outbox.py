"""Between a pupil and the socket, where a game can add messages or keep some back for a while."""

from clients.connection import Connection
from game_rules.model import Model
from game_rules.protocol.frames import HandsFrame

type Outgoing = HandsFrame | Model


class Outbox:
    """This one keeps nothing back."""

    def due(
        self, connection: Connection, new: Outgoing | None, tracked_ms: float | None = None
    ) -> list[Outgoing]:
        """What to send now. `tracked_ms` is when the camera's latest finished frame was taken."""
        return [new] if new else []


def for_socket(message: Outgoing) -> Model | bytes:
    return message.encode() if isinstance(message, HandsFrame) else message
