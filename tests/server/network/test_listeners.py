import asyncio
import socket
import sys
from unittest.mock import Mock

from server import limits
from server.network.connections import TcpConnections
from server.network.listeners import allow_many_sockets


async def test_a_reset_while_accepting_leaves_the_port_open(monkeypatch):
    """Windows reports a client's reset as an error of `accept` (python/cpython#93821)."""
    loop, accepted = asyncio.get_running_loop(), asyncio.Event()
    accept = loop.sock_accept

    async def reset_once(listener):
        monkeypatch.setattr(loop, "sock_accept", accept)
        raise ConnectionResetError

    def make_protocol(connection):
        accepted.set()
        return asyncio.Protocol()

    monkeypatch.setattr(loop, "sock_accept", reset_once)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        accepting = asyncio.create_task(
            TcpConnections(Mock(), 10).accept(listener, make_protocol, None)
        )
        with socket.create_connection(listener.getsockname()):
            await asyncio.wait_for(accepted.wait(), 30)
        accepting.cancel()
        await asyncio.wait([accepting])


def test_the_selector_loop_of_windows_is_given_no_more_sockets_than_it_holds(monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(sys, "platform", "win32")
        most = allow_many_sockets(selector=True), allow_many_sockets()
    assert most == (448, limits.SOCKETS)
