"""`handplay serve` and `handplay teacher`."""

import gc
import os
import re
import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game_rules.errors import UserError
from handplay.app import app
from handplay.options import (
    BROKER_HELP,
    DataDir,
    KeepDays,
    MqttAuthority,
    SerialPorts,
    TrustedProxies,
    broker_at,
    data_folder,
    file_option,
    networks_in,
)

if TYPE_CHECKING:
    from firmware.radio_link.pipe_source import PipeSource
    from server.data_folder import DataFolder

NoBrowser = Annotated[
    bool, typer.Option("--no-browser", help="Print the teacher's link instead of opening it.")
]


def _port(help_: str) -> object:
    return typer.Option(min=0, max=65535, metavar="N", help=help_)


@app.command()
def serve(
    host: Annotated[str, typer.Option(help="The IPv4 address to listen on.")] = "0.0.0.0",
    port: Annotated[int | None, _port("For plain HTTP.  [default: 8470, or any free]")] = None,
    https_port: Annotated[int | None, _port("For HTTPS.  [default: 8471, or any free]")] = None,
    data_dir: DataDir = None,
    no_browser: NoBrowser = False,
    hostname: Annotated[
        list[str] | None, typer.Option(help="A DNS name by which pupils reach this machine.")
    ] = None,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="Where a TLS proxy in front is reached.")
    ] = None,
    trusted_proxy: TrustedProxies = None,
    keep_days: KeepDays = None,
    cert: Annotated[
        Path | None, file_option("A PEM certificate, in place of the self-signed.")
    ] = None,
    key: Annotated[Path | None, file_option("The certificate's PEM key.")] = None,
    hand_model: Annotated[
        Path | None, file_option("A MediaPipe hand_landmarker.task to use.")
    ] = None,
    recogniser: Annotated[Path | None, file_option("Weights from `handplay train hands`.")] = None,
    serial: SerialPorts = None,
    mqtt: Annotated[str | None, typer.Option(metavar="URL", help=BROKER_HELP)] = None,
    mqtt_ca: MqttAuthority = None,
) -> None:
    """Run the server and open the teacher page."""
    gc.disable()  # Loading makes no garbage, and looking for some takes a tenth of start-up.
    # A few hands at a time are too little work to share, and idle threads spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

    import logging
    import zipfile

    import clients
    from game_rules.hands.recogniser import Recogniser
    from server.serve import Options
    from server.serve import serve as run

    pages = Path(clients.__file__).parent / "web" / "dist"
    if not (pages / "pages").exists():
        raise UserError("The web pages have not been built; run `scripts/setup`.")
    if public_url and not re.fullmatch(r"https://[\w.-]+(:\d+)?(/[\w./~-]*)?", public_url):
        raise UserError("--public-url must look like https://school.example/games.")
    if key and not cert:
        raise UserError("--key needs its certificate; add --cert.")
    if hand_model and not zipfile.is_zipfile(hand_model):
        raise UserError(f"{hand_model} is not a MediaPipe .task file; check --hand-model.")

    folder = data_folder(data_dir)
    options = Options(
        folder=folder,
        pages=pages,
        recogniser=Recogniser.from_bytes(recogniser.read_bytes())
        if recogniser
        else Recogniser.bundled(),
        host=host,
        port=port,
        https_port=https_port,
        hostnames=hostname or (),
        public_url=public_url and public_url.rstrip("/"),
        trusted_proxies=networks_in(trusted_proxy or []),
        keep_days=keep_days,
        certificate=cert,
        certificate_key=key,
        hand_model=hand_model.read_bytes() if hand_model else None,
        microbit_sources=_microbit_sources(serial or [], mqtt, mqtt_ca),
        needs_selector=bool(mqtt),
    )

    def on_ready() -> None:
        gc.freeze()  # What is loaded by now lives for good, and scanning it would stall a round.
        sys.setswitchinterval(0.0005)  # Or the log's thread could keep a cutoff waiting for 5 ms.
        gc.set_threshold(20_000, 20, 50)  # Frames and views come and go without making cycles.
        gc.enable()
        typer.echo(f"Handplay is running at {folder.server_url()}. Ctrl-C stops it.", err=True)
        typer.echo(f"Logs and prompt banks are in {folder.path}.", err=True)
        show_teacher_page(folder, None, in_browser=not no_browser)

    logging.basicConfig(format="%(message)s")
    run(options, on_ready)


@app.command()
def teacher(data_dir: DataDir = None, no_browser: NoBrowser = False) -> None:
    """Open the teacher page of the running server."""
    show_teacher_page(data_folder(data_dir), None, in_browser=not no_browser)


def show_teacher_page(folder: DataFolder, room: str | None, *, in_browser: bool) -> None:
    """The link holds the key, and the terminal may be on the wall: print it only if need be."""
    import threading
    import webbrowser

    link, remote_link = folder.teacher_link(room), folder.teacher_link(room, remote=True)

    def show() -> None:
        if not (in_browser and webbrowser.open(link)):
            typer.echo(
                "The teacher page, here and from another device (keep both private):", err=True
            )
            typer.echo(f"{link}\n{remote_link}")

    threading.Thread(target=show).start()  # Some browsers do not return until they are closed.


def _microbit_sources(
    ports: list[str], mqtt: str | None, authority: Path | None
) -> list[PipeSource]:
    from clients.bridge.usb import watch_ports

    sources: list[PipeSource] = [partial(watch_ports, ports)]
    if mqtt:
        from clients.bridge.relay import Bridges

        broker = broker_at(mqtt, authority)
        sources.append(lambda pipes: Bridges(broker, pipes).run())
    return sources
