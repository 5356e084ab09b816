"""What crosses the game socket: JSON control messages, and binary frames for hands and pointers."""

VERSION = 1
PING_EVERY_MS = 5_000
