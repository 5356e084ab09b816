"""Where a request really comes from, when a proxy may have passed it on."""

from collections.abc import Sequence
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network, IPv6Address, ip_address

from starlette.datastructures import Headers

_LEFT_BY_PROXIES = ("forwarded", "via", "x-forwarded-for", "x-forwarded-proto", "x-real-ip")
_OWN_NAMES = ("localhost", "127.0.0.1")


@dataclass(frozen=True, slots=True)
class Peer:
    address: str
    encrypted: bool
    """Wherever it crossed a network."""
    proxied: bool = False
    """Or it may have been, for all that the server can tell."""

    @property
    def is_local(self) -> bool:
        """It comes from someone at the server's own machine."""
        return _is_loopback(self.address) and not self.proxied


@dataclass(frozen=True, slots=True)
class Proxies:
    trusted: Sequence[IPv4Network] = ()
    """Those whose word on a client's address is taken."""
    declared: bool = False
    """The owner has said that an HTTPS proxy is in front."""

    def peer(self, direct: Peer, headers: Headers) -> Peer:
        """`direct` is the other end of the TCP connection."""
        on_loopback = _is_loopback(direct.address)
        scheme = _listed(headers, "x-forwarded-proto")[-1:]
        if self._trusts(direct.address) and (hops := _listed(headers, "x-forwarded-for")):
            encrypted = scheme == ["https"] and (on_loopback or direct.encrypted)
            return Peer(self._client(hops) or direct.address, encrypted, proxied=True)
        if not on_loopback:
            return direct
        if self.declared or self.trusted:  # It may add no header, so anything could be from it.
            return Peer(direct.address, direct.encrypted or scheme != ["http"], proxied=True)
        by_own_name = headers.get("host", "").partition(":")[0].lower() in _OWN_NAMES
        proxied = not by_own_name or any(name in headers for name in _LEFT_BY_PROXIES)
        return Peer(direct.address, direct.encrypted, proxied)

    def _client(self, hops: list[str]) -> str | None:
        """Each proxy appends the address that it heard from. Those before could be made up."""
        client = next((hop for hop in reversed(hops) if not self._trusts(hop)), hops[0])
        parsed = address_in(client) or address_in(client.rpartition(":")[0])  # IIS adds a port.
        return str(parsed) if parsed else None

    def _trusts(self, address: str) -> bool:
        parsed = address_in(address)
        return parsed is not None and any(parsed in network for network in self.trusted)


def address_in(text: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(text.strip("[]"))
    except ValueError:
        return None


def _is_loopback(address: str) -> bool:
    parsed = address_in(address)
    return parsed is not None and parsed.is_loopback


def _listed(headers: Headers, name: str) -> list[str]:
    return [each.strip().lower() for line in headers.getlist(name) for each in line.split(",")]
