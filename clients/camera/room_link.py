"""The link that names a room, and perhaps the certificate to expect there."""

import re
from typing import NamedTuple
from urllib.parse import parse_qs, urlsplit

from game_rules.errors import UserError

_REMEDY = 'copy it from the teacher page, under More, "Join with the camera program"'


class RoomLink(NamedTuple):
    server_url: str
    code: str
    fingerprint: str | None


def read_link(link: str) -> RoomLink:
    link = link.strip().strip("\"'<>")
    if ":/" not in link:  # The wall leaves out http://. Only https has a certificate to pin.
        link = f"{'https' if '#' in link else 'http'}://{link}"
    try:
        parts = urlsplit(link)
        code = parse_qs(parts.query).get("room", [""])[0].upper()
        is_address = parts.scheme in ("http", "https") and parts.port != 0
        is_address = is_address and bool((parts.hostname or "").encode("idna"))
    except ValueError:
        is_address = False
    if not is_address or "@" in parts.netloc or not re.fullmatch("[A-Z0-9]+", code):
        raise UserError(f"That is not a link to a room, like https://HOST/?room=CODE; {_REMEDY}.")

    fingerprint = None
    # A damaged pin must never pass for no pin.
    if parts.fragment:
        pin = re.fullmatch("cert=([0-9a-f]{64})", parts.fragment.lower())
        if not pin or parts.scheme != "https":
            raise UserError(f"The link's #cert= part needs https and 64 hex digits; {_REMEDY}.")
        fingerprint = pin[1]
    return RoomLink(f"{parts.scheme}://{parts.netloc}{parts.path.rstrip('/')}", code, fingerprint)
