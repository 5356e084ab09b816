"""The names by which this server may be reached, which keep other websites out."""

import socket
from collections.abc import Iterable
from urllib.parse import SplitResult, urlsplit

from game_rules.refusal import Refusal
from server.network.peers import address_in


class SiteNames:
    def __init__(self, hostnames: Iterable[str] = (), public_url: str | None = None) -> None:
        machine = socket.gethostname()
        names = ("localhost", machine, f"{machine}.local", *hostnames)
        self._hostnames = {name.lower() for name in names}
        self._public = urlsplit(public_url.lower()) if public_url else None

    def check(self, host: str | None, origin: str | None) -> None:
        """A page elsewhere sends its own Origin.

        One that points its own name at this machine (DNS rebinding) sends that name as Host, which
        an IP address can never be.
        """
        if self._public and _is_at(self._public, host, origin):
            return
        try:
            name = urlsplit(f"//{host or ''}").hostname or ""
            same_origin = origin is None or urlsplit(origin).netloc.lower() == str(host).lower()
        except ValueError:
            raise Refusal("wrong_site") from None
        if not (same_origin and (name in self._hostnames or address_in(name))):
            raise Refusal("wrong_site")


def _is_at(public: SplitResult, host: str | None, origin: str | None) -> bool:
    """A proxy may pass on the public name with or without its port, or put its own in its place."""
    if origin is None:
        return str(host).lower() in (public.netloc, public.hostname)
    return origin.lower() == f"{public.scheme}://{public.netloc}"
