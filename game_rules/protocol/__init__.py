"""What crosses the game socket: JSON control messages, and binary frames for hands and pointers."""

VERSION = 1

PULSE_EVERY_MS = 500
"""So that a page which hears nothing can say so within a second."""
PING_EVERY_MS = 20_000
"""So that a page's clock stays in step."""
