"""The sizes, rates and counts that the server refuses to pass. All are well above a real lesson."""

from typing import NamedTuple


class Rate(NamedTuple):
    per_second: float
    burst: int


OPEN_ROOMS = 200
SOCKETS = 8_000
SCREENS_AND_TEACHERS_IN_ROOM = 20
MESSAGE_BYTES = 8_192
REQUEST_BYTES = 8_192
BACKLOG_BYTES = 4_000_000

# The burst lets through what piles up while the Wi-Fi hiccups.
MESSAGES_ON_SOCKET = Rate(per_second=200, burst=1_500)
# A whole school may share one address, and may all reconnect at once.
GREETINGS_FROM_ADDRESS = Rate(per_second=100, burst=5_000)
WRONG_CODES_FROM_ADDRESS = Rate(per_second=1, burst=100)
PAIRINGS_FROM_SEAT = Rate(per_second=0.1, burst=6)

KEEPALIVE_S = 5
SILENT_KEEPALIVES = 3
STALL_MS = 2_000
IDLE_ROOM_HOURS = 12
