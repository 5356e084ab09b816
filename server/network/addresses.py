"""Where pupils can reach this machine, found from its interfaces and never by dialling out."""

import ipaddress
import re
from collections.abc import Sequence
from urllib.parse import urlsplit

import ifaddr

from game_rules.protocol.messages import QrLink
from game_rules.refusal import Refusal
from server.http.bodies import Address, JoinCheck
from server.network.peers import Peer

EVERY_ADDRESS = "0.0.0.0"

_VIRTUAL_ADAPTER = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|docker|br-|bridge1\d\d|feth|veth|virbr|vmnet|vboxnet)"
    r"|vpn|tunnel|tailscale|wireguard|wintun|zerotier|nordlynx|hamachi|zscaler|cloudflare"
    r"|anyconnect|cisco secure|pangp|globalprotect|fortinet|sonicwall|juniper|check point|sophos"
    r"|virtualbox|vmware|hyper-v|vethernet",
    re.IGNORECASE,
)
"""Windows gives a driver's description, and other systems a short name.

The word "virtual" is no sign: Windows's own hotspot is the "Wi-Fi Direct Virtual Adapter".
"""


class LocalNetwork:
    def __init__(
        self,
        bound: str,
        port: int,
        https_port: int,
        hostnames: Sequence[str],
        public_url: str | None = None,
    ) -> None:
        self.https_port = https_port
        self.fingerprint = ""
        """Of the certificate, which is made only once the addresses are known."""
        self._reached: set[str] = set()
        self._port = port
        self._bound = bound
        self._hostnames = hostnames
        self._public_url = public_url
        self._picked: str | None = None
        self.adapters = self.find_adapters()

    @property
    def host(self) -> str:
        """The teacher's pick for as long as it exists, or else the likeliest."""
        if self._picked in self.adapters:
            return self._picked
        return next(iter(self.adapters), "localhost")

    @property
    def secure_url(self) -> str:
        return self._public_url or f"https://{self.host}:{self.https_port}"

    def find_adapters(self) -> dict[str, str]:
        """The adapter behind each host that pupils could use, likeliest first."""
        if self._public_url:
            return {str(urlsplit(self._public_url).hostname): ""}
        found = {
            ip.ip: adapter.nice_name
            for adapter in ifaddr.get_adapters()
            for ip in adapter.ips
            if isinstance(ip.ip, str)
            and self._bound in (EVERY_ADDRESS, ip.ip)
            and _is_usable(ip.ip)
        }
        ranked = sorted(found.items(), key=lambda item: _is_virtual(item[1]))
        return dict.fromkeys(self._hostnames, "") | dict(ranked)

    def choose(self, host: str) -> None:
        if host not in self.adapters:
            raise Refusal("no_such_address")
        self._picked = host

    def note_visit(self, host: str | None, peer: Peer) -> None:
        """This machine's own browser proves nothing about whether pupils can get through."""
        if host in self.adapters and not peer.is_local and peer.address not in self.adapters:
            self._reached.add(host)

    def join_check(self) -> JoinCheck:
        addresses = [
            Address(
                host=host, adapter=name, virtual=_is_virtual(name), reached=host in self._reached
            )
            for host, name in self.adapters.items()
        ]
        return JoinCheck(addresses=addresses, chosen=self.host)

    def join_link(self, room_code: str) -> QrLink:
        """Plain HTTP, so that joining meets no certificate warning."""
        url = self._public_url or f"http://{self.host}:{self._port}"
        return _link(f"{url}/?room={room_code}")

    def camera_url(self, room_code: str) -> str:
        pin = "" if self._public_url else f"#cert={self.fingerprint}"  # A proxy has its own.
        return f"{self.secure_url}/?room={room_code}{pin}"

    def teacher_link(self, room_code: str, key: str) -> QrLink:
        return _link(f"{self.secure_url}/teacher?room={room_code}#key={key}")


def _link(url: str) -> QrLink:
    import segno  # Slow to import, and not needed until a page opens.

    qr = segno.make(url, error="m", micro=False)
    return QrLink(url=url, qr_svg_uri=qr.svg_data_uri(border=2, light="#fff", omitsize=True))


def _is_usable(address: str) -> bool:
    parsed = ipaddress.ip_address(address)
    return not (parsed.is_loopback or parsed.is_link_local)


def _is_virtual(adapter: str) -> bool:
    return _VIRTUAL_ADAPTER.search(adapter) is not None
