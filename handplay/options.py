"""Options that several commands share."""

import os
from ipaddress import IPv4Network
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from game_rules.errors import UserError

if TYPE_CHECKING:
    from clients.bridge.broker import Broker
    from server.data_folder import DataFolder


def file_argument(help_: str | None = None) -> Any:
    return Argument(exists=True, dir_okay=False, help=help_)


def file_option(help_: str) -> Any:
    return Option(exists=True, dir_okay=False, metavar="FILE", help=help_)


InputFile = Annotated[Path, file_argument()]
DataDir = Annotated[
    Path | None,
    Option(
        file_okay=False,
        envvar="HANDPLAY_DATA_DIR",
        metavar="FOLDER",
        help="Where logs and prompts are kept.  [default: your user data folder]",
    ),
]

Weights = Annotated[Path, Option("--output", "-o", metavar="FILE.npz", help="Where to save.")]
Steps = Annotated[int | None, Option(min=1, help="Train for this many batches.")]
Seed = Annotated[int, Option(min=0, max=2**32, help="The same seed repeats a result.")]
Validate = Annotated[
    bool, Option("--validate", help="Save nothing; measure on each source left out in turn.")
]

BROKER_HELP = "A broker: mqtt[s]://user@host[:port][/prefix]. Password: $HANDPLAY_MQTT_PASSWORD."

SerialPorts = Annotated[
    list[str] | None,
    Option("--serial", metavar="PORT", help="Use this port.  [default: every micro:bit]"),
]
MqttAuthority = Annotated[Path | None, file_option("Trust this PEM certificate.")]
KeepDays = Annotated[
    int | None,
    Option(min=1, max=36_500, metavar="N", help="Erase older lessons.  [default: keep them all]"),
]
TrustedProxies = Annotated[
    list[str] | None,
    Option(metavar="ADDRESS", help="A proxy whose X-Forwarded-For and -Proto are believed."),
]


def networks_in(addresses: list[str]) -> list[IPv4Network]:
    try:
        return [IPv4Network(address) for address in addresses]
    except ValueError:
        raise UserError("--trusted-proxy must look like 127.0.0.1 or 10.0.5.0/28.") from None


def broker_at(url: str, authority: Path | None) -> Broker:
    from clients.bridge.broker import Broker

    return Broker.at(url, os.environ.get("HANDPLAY_MQTT_PASSWORD"), authority)


def data_folder(path: Path | None) -> DataFolder:
    from platformdirs import user_data_path

    from server.data_folder import DataFolder

    return DataFolder(path.expanduser() if path else user_data_path("handplay", appauthor=False))
