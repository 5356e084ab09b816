"""`handplay bridge`."""

from typing import Annotated

import typer

from handplay.app import app
from handplay.options import BROKER_HELP, MqttAuthority, SerialPorts, broker_at


@app.command()
def bridge(
    mqtt: Annotated[str, typer.Option(metavar="URL", help=BROKER_HELP)],
    mqtt_ca: MqttAuthority = None,
    serial: SerialPorts = None,
    name: Annotated[
        str | None, typer.Option(help="Its name in topics.  [default: this machine's]")
    ] = None,
) -> None:
    """Relay the micro:bits plugged in here to a server, by MQTT."""
    import asyncio
    import logging
    import socket
    from contextlib import suppress
    from functools import partial

    from clients.bridge.relay import Bridge
    from clients.bridge.usb import watch_ports

    logging.basicConfig(format="%(message)s")
    relay = Bridge(broker_at(mqtt, mqtt_ca), name or socket.gethostname())
    # The MQTT client needs the selector loop, which is not the default on Windows.
    with (
        suppress(KeyboardInterrupt),
        asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner,
    ):
        runner.run(relay.run(partial(watch_ports, serial or ())))
