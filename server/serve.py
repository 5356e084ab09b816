"""Puts the server together and runs it until it is told to stop."""

import asyncio
import signal
import ssl
import sys
from collections.abc import Awaitable, Callable, Generator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from ipaddress import IPv4Network
from pathlib import Path
from typing import Any

import uvicorn

from firmware.radio_link.pipe_source import PipeSource
from game_rules.errors import UserError
from game_rules.hands.recogniser import Recogniser
from game_rules.library import Library
from server.access import Access
from server.camera_download.session import CameraDownloads
from server.data_folder import DataFolder
from server.http.protocol import HttpProtocol
from server.http.site import make_site
from server.microbit.server_pipes import ServerPipes
from server.network.addresses import LocalNetwork
from server.network.certificate import ensure_certificate, fingerprint
from server.network.connections import TcpConnections
from server.network.listeners import allow_many_sockets, listen
from server.network.peers import Proxies
from server.network.site_names import SiteNames
from server.rooms.services import RoomServices
from server.sockets.routes import SocketRoutes
from server.sockets.transport import socket_class
from server.teachers.school import School

USUAL_PORT = 8470
USUAL_HTTPS_PORT = 8471


@dataclass(frozen=True, slots=True)
class Options:
    folder: DataFolder
    pages: Path
    recogniser: Recogniser
    host: str
    port: int | None = None
    https_port: int | None = None
    hostnames: Sequence[str] = ()
    public_url: str | None = None
    trusted_proxies: Sequence[IPv4Network] = ()
    keep_days: int | None = None
    certificate: Path | None = None
    certificate_key: Path | None = None
    hand_model: bytes | None = None
    microbit_sources: Sequence[PipeSource] = ()
    needs_selector: bool = False


class _Server(uvicorn.Server):
    """Tends what `TcpConnections` accepts. Signals are left to the whole program."""

    @contextmanager
    def capture_signals(self) -> Generator[None]:
        yield


def serve(options: Options, on_ready: Callable[[], None]) -> None:
    with (
        options.folder.hold(),
        asyncio.Runner(loop_factory=_loop_factory(options)) as runner,
        suppress(KeyboardInterrupt, asyncio.CancelledError),
    ):
        runner.run(_run(options, on_ready))


async def _run(options: Options, on_ready: Callable[[], None]) -> None:
    _cancel_on_sigterm()
    most_connections = allow_many_sockets(selector=options.needs_selector)
    folder = options.folder
    plain = listen(options.host, options.port, USUAL_PORT, "--port")
    secure = listen(options.host, options.https_port, USUAL_HTTPS_PORT, "--https-port")
    bound, port = plain[0].getsockname()
    network = LocalNetwork(
        bound, port, secure[0].getsockname()[1], options.hostnames, options.public_url
    )
    if not options.certificate:
        ensure_certificate(folder.certificate, ["localhost", "127.0.0.1", *network.adapters])
    certificate = options.certificate or folder.certificate
    network.fingerprint = fingerprint(certificate)

    services = RoomServices(network, Library({}, options.recogniser))
    school = School(folder, services, options.keep_days)
    access = Access(school, SiteNames(options.hostnames, options.public_url))
    site = make_site(access, school, options.pages)
    downloads = CameraDownloads(
        access, services.clock, options.pages / "camera", options.hand_model
    )
    sockets = socket_class(SocketRoutes(access, services, downloads).accept)
    config = _configure(site, certificate, options.certificate_key, ws=sockets)
    server, connections = _Server(config), TcpConnections(services.scheduler, most_connections)
    proxies = Proxies(options.trusted_proxies, declared=bool(options.public_url))
    make_protocol = partial(HttpProtocol, config, server.server_state, proxies)

    folder.announce(f"http://localhost:{port}", network.secure_url)
    on_ready()
    await _serve_all(
        server,
        school.run(),
        connections.close_silent(),
        *(connections.accept(listener, make_protocol, None) for listener in plain),
        *(connections.accept(listener, make_protocol, config.ssl) for listener in secure),
        *(source(ServerPipes(school)) for source in options.microbit_sources),
    )


def _cancel_on_sigterm() -> None:
    """As Ctrl-C does. SIGINT's handler cannot be borrowed: a background job ignores that signal."""
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task
    signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(task.cancel))


async def _serve_all(server: _Server, *jobs: Awaitable[object]) -> None:
    watching = [asyncio.ensure_future(job) for job in jobs]
    serving = asyncio.ensure_future(server.serve(sockets=[]))
    try:
        ended, _ = await asyncio.wait([*watching, serving], return_when=asyncio.FIRST_COMPLETED)
    finally:
        server.should_exit = True
        for job in watching:
            job.cancel()
        await asyncio.wait([*watching, serving])
    for job in ended:
        job.result()


def _configure(site: Any, certificate: Path, key: Path | None, *, ws: Any) -> uvicorn.Config:
    config = uvicorn.Config(
        site,
        ws=ws,
        lifespan="off",
        log_config=None,
        log_level="error",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=1,
        ssl_certfile=certificate,
        ssl_keyfile=key,
    )
    try:
        config.load()
    except ssl.SSLError:
        raise UserError(
            f"{certificate} and its key are not a matching PEM pair; check --cert and --key."
        ) from None
    return config


def _loop_factory(options: Options) -> Callable[[], asyncio.AbstractEventLoop] | None:
    if sys.platform == "win32":
        # The MQTT client needs the selector loop, which there holds only 512 sockets.
        return asyncio.SelectorEventLoop if options.needs_selector else None
    import uvloop

    return uvloop.new_event_loop
