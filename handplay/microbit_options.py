"""The options about micro:bits that `serve` and `bridge` share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from clients.bridge.broker import Broker

BROKER_HELP = "A broker: mqtt[s]://user@host[:port][/prefix]. Password: $HANDPLAY_MQTT_PASSWORD."

SerialPorts = Annotated[
    list[str] | None,
    typer.Option("--serial", metavar="PORT", help="Use this port.  [default: every micro:bit]"),
]
MqttAuthority = Annotated[
    Path | None,
    typer.Option(exists=True, dir_okay=False, metavar="FILE", help="Trust this PEM certificate."),
]


def broker_at(url: str, authority: Path | None) -> "Broker":
    import os

    from clients.bridge.broker import Broker

    return Broker.at(url, os.environ.get("HANDPLAY_MQTT_PASSWORD"), authority)
