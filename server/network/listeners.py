"""Opens the listening sockets, with a plain message when that fails."""

import errno
import socket
import sys
from contextlib import suppress

from game_rules.errors import UserError
from server import limits
from server.network.addresses import EVERY_ADDRESS

LOOPBACK = "127.0.0.1"

_BACKLOG = 4_096
_WINDOWS_SELECTOR_SOCKETS = 512


def listen(host: str, port: int | None, usual_port: int, option: str) -> list[socket.socket]:
    """A port that was asked for must be free. The usual one gives way to any other."""
    if port is None:
        with suppress(UserError):
            return listen(host, usual_port, usual_port, option)
    try:
        first = socket.create_server((host, port or 0), backlog=_BACKLOG)
        if first.getsockname()[0] in (EVERY_ADDRESS, LOOPBACK):
            return [first]
        # The teacher's own page needs localhost, the one place where plain HTTP may use a camera.
        return [first, socket.create_server((LOOPBACK, first.getsockname()[1]), backlog=_BACKLOG)]
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise UserError(f"Port {port} is in use; choose another with {option}.") from None
        raise UserError(
            f"Cannot listen on {host}, port {port}; check --host (IPv4) and {option}."
        ) from None


def allow_many_sockets(*, selector: bool = False) -> int:
    """Returns how many connections there is space for, leaving some for files and listeners.

    macOS starts a program with room for 256 open files, which one school would pass.
    """
    if sys.platform == "win32":
        return _WINDOWS_SELECTOR_SOCKETS * 7 // 8 if selector else limits.SOCKETS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = limits.SOCKETS * 5 // 4
    if hard != resource.RLIM_INFINITY:
        wanted = min(wanted, hard)
    if 0 <= soft < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    return wanted * 4 // 5
