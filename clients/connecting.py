"""Opens a socket to a room, checks the certificate, and waits to be let in."""

import asyncio
import re
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from hashlib import sha256
from ssl import CERT_NONE, PROTOCOL_TLS_CLIENT, SSLCertVerificationError, SSLContext
from typing import Any

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import InvalidHandshake

from clients.connection import Connection, DisconnectedError
from clients.games.all_games import view_after_cue
from game_rules.errors import UserError
from game_rules.protocol import messages

_CLOSING_S = 1
_RETRY_S = 0.5


@asynccontextmanager
async def enter_room(
    server_url: str,
    code: str,
    greeting: messages.Greeting,
    *,
    ssl: SSLContext | None = None,
    fingerprint: str | None = None,
    on_data: Callable[[str | bytes], None] = lambda _: None,
) -> AsyncIterator[Connection]:
    """Yields once the first view has arrived. `on_data` is shown every message, ink included.

    With a `fingerprint`, the certificate that has this SHA-256 is trusted, and no other.
    """
    url = f"{by_address(server_url).replace('http', 'ws', 1)}/socket/{code}"
    trust = _pinned_to(fingerprint) if fingerprint else {"ssl": ssl} if ssl else {}
    while True:
        socket = await _connect(url, trust)
        connection = Connection(socket, on_data, view_after_cue)
        listening = asyncio.create_task(connection.listen())
        try:
            if await connection.greet(greeting):
                yield connection
                return
        finally:
            await socket.close()
            await listening
        await asyncio.sleep(_RETRY_S)


def by_address(server_url: str) -> str:
    """For `localhost`, Windows spends 2 s of every connection on ::1, where nothing listens."""
    return re.sub(r"^http://localhost(?=[:/]|$)", "http://127.0.0.1", server_url)


async def _connect(url: str, trust: dict[str, Any]) -> ClientConnection:
    try:
        return await connect(
            url, proxy=None, compression=None, ping_interval=None, close_timeout=_CLOSING_S, **trust
        )
    except SSLCertVerificationError as error:
        raise UserError(
            f"The server's certificate is not trusted ({error.verify_message}); "
            "use the whole link from the teacher page, with its #cert= part."
        ) from None
    except OSError, InvalidHandshake:
        raise DisconnectedError from None


def _pinned_to(fingerprint: str) -> dict[str, Any]:
    """Options for `connect` that check the certificate before a byte of the request is sent."""

    class Pinned(ClientConnection):
        async def handshake(self, *arguments: Any, **options: Any) -> None:
            certificate = self.transport.get_extra_info("ssl_object").getpeercert(binary_form=True)
            if sha256(certificate).hexdigest() != fingerprint:
                raise UserError(
                    "That server's certificate is not the one in the link, so nothing was sent; "
                    "copy the link from the teacher page again."
                )
            await super().handshake(*arguments, **options)

    unverified = SSLContext(PROTOCOL_TLS_CLIENT)
    unverified.check_hostname, unverified.verify_mode = False, CERT_NONE
    return {"ssl": unverified, "create_connection": Pinned}
