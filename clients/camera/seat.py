"""A place in a room that outlasts its connections."""

import asyncio
import secrets
from collections.abc import Sequence
from contextlib import suppress
from random import uniform

from clients.camera.canvases import Canvases
from clients.camera.room_link import RoomLink
from clients.camera.saved_token import SavedToken
from clients.catalogue import RefusedError
from clients.connecting import enter_room
from clients.connection import Connection, DisconnectedError
from game_rules.errors import UserError
from game_rules.model import Model
from game_rules.protocol.commands import Camera
from game_rules.protocol.messages import ComeBack, Greeting, Join, Resume

_PATIENCE_S = 5
_ENTERING_S = 10
_RETRY_S = (0.3, 1.2)  # Spread out, so that a class does not knock all at once.


class KeptSeat:
    def __init__(
        self,
        link: RoomLink,
        saved: SavedToken,
        names: Sequence[str],
        readmit_pass: str | None = None,
    ) -> None:
        self.connection: Connection | None = None
        self.taken = asyncio.Event()
        """Set once the room has first let us in."""
        self.canvases = Canvases()
        self._link, self._saved = link, saved
        self._join = Join(names=list(names), attempt=secrets.token_hex(16))
        self._greeting: Greeting = self._join
        if readmit_pass:
            self._greeting = ComeBack(readmit_pass=readmit_pass)
        elif saved.token:
            self._greeting = Resume(token=saved.token)

    async def hold(self) -> None:
        """Returns when the lesson is over. Raises `UserError` if the room will not have us."""
        while True:
            try:
                await self._attend()
            except DisconnectedError, TimeoutError:
                if not self.taken.is_set():
                    raise UserError(
                        f"Handplay is not answering at {self._link.server_url}; "
                        "check the link, and that this computer is on the teacher's network."
                    ) from None
                await asyncio.sleep(uniform(*_RETRY_S))
            except RefusedError as refused:
                if refused.code not in ("lesson_over", "seat_gone"):
                    raise
                self._saved.discard()
                if self.taken.is_set() and refused.code == "lesson_over":
                    return
                if self.taken.is_set() or self._greeting is self._join:
                    raise
                self._greeting = self._join  # The saved token was from a seat that is no more.

    async def send(self, message: Model | bytes) -> bool:
        """False if there is no connection. Nothing is kept for later, when it would be stale."""
        if self.connection:
            with suppress(UserError):  # `hold` deals with the loss.
                await self.connection.send(message)
                return True
        return False

    async def _attend(self) -> None:
        url, code, fingerprint = self._link
        # A new page each time, since it has nothing to send again.
        greeting = self._greeting.model_copy(update={"page": secrets.token_hex(8)})
        entering = enter_room(
            url, code, greeting, fingerprint=fingerprint, on_data=self.canvases.take
        )
        async with asyncio.timeout(_ENTERING_S) as deadline, entering as connection:
            deadline.reschedule(None)
            if token := connection.welcome.token:
                self._saved.keep(token)
                self._greeting = Resume(token=token)
            self.connection = connection
            self.taken.set()
            try:
                await connection.send(Camera(on=True))
                await connection.keep_in_touch(_PATIENCE_S)
            finally:
                self.connection = None
