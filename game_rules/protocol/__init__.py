"""What crosses the game socket: JSON control messages, and binary frames for hands and pointers."""

VERSION = 1

CHECK_LINK_EVERY_MS = 4_000
"""A page then pings, if it has heard nothing since the last check or has a move unconfirmed."""
CHECKS_BETWEEN_PINGS = 5
"""At most, so that its clock stays in step."""
