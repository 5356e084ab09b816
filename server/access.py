"""Who may talk to the server at all, and who is the teacher. HTTP and the socket both ask here."""

import hmac
import ipaddress
import socket
from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import SplitResult, urlsplit

from game_rules.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Peer:
    address: str
    encrypted: bool

    @property
    def is_local(self) -> bool:
        return _is_address(self.address) and ipaddress.ip_address(self.address).is_loopback


class Access:
    def __init__(
        self, teacher_key: str, hostnames: Iterable[str] = (), public_url: str | None = None
    ) -> None:
        self.teacher_key = teacher_key
        machine = socket.gethostname()
        names = ("localhost", machine, f"{machine}.local", *hostnames)
        self._hostnames = {name.lower() for name in names}
        self._public = urlsplit(public_url.lower()) if public_url else None

    def check_site(self, host: str | None, origin: str | None) -> None:
        """Keeps other websites out.

        A page elsewhere sends its own Origin. One that points its own name at this machine (DNS
        rebinding) sends that name as Host, which an IP address can never be.
        """
        if self._public and _is_at(self._public, host, origin):
            return
        try:
            name = urlsplit(f"//{host or ''}").hostname or ""
            same_origin = origin is None or urlsplit(origin).netloc.lower() == str(host).lower()
        except ValueError:
            raise Refusal("wrong_site") from None
        if not (same_origin and (name in self._hostnames or _is_address(name))):
            raise Refusal("wrong_site")

    def check_teacher(self, key: str, peer: Peer) -> None:
        if not (peer.encrypted or peer.is_local):
            raise Refusal("insecure")
        _check_secret(key, self.teacher_key)

    def screen_token(self, room_code: str) -> str:
        """Opens one room's screen page and nothing else, so it is safe on a projector."""
        return hmac.new(self.teacher_key.encode(), room_code.encode(), "sha256").hexdigest()[:20]

    def check_screen(self, token: str, room_code: str) -> None:
        _check_secret(token, self.screen_token(room_code))


def _is_at(public: SplitResult, host: str | None, origin: str | None) -> bool:
    """A proxy may pass on the public name with or without its port, or put its own in its place."""
    if origin is None:
        return str(host).lower() in (public.netloc, public.hostname)
    return origin.lower() == f"{public.scheme}://{public.netloc}"


def _check_secret(given: str, expected: str) -> None:
    if not hmac.compare_digest(given.encode(), expected.encode()):
        raise Refusal("wrong_key")


def _is_address(text: str) -> bool:
    try:
        ipaddress.ip_address(text)
    except ValueError:
        return False
    return True
