"""The sizes, rates and counts that the server refuses to pass. All are well above a real lesson."""

from typing import NamedTuple


class Rate(NamedTuple):
    per_second: float
    burst: int


TEACHERS = 200
OPEN_ROOMS = 200
"""For each teacher."""
SOCKETS = 8_000
VISITORS = 2_000
"""Connections that have no place in a room: HTTP, and sockets that have yet to be welcomed."""
SCREENS_AND_TEACHERS_IN_ROOM = 20
MESSAGE_BYTES = 8_192
REQUEST_BYTES = 8_192
HEADER_BYTES = 32_768
QUEUED_REQUESTS = 8
BACKLOG_BYTES = 4_000_000
SHARE_OF_TIME = 0.7
"""The most that one room, or one address's visitors, can have of the server's time."""

# The bursts let through what piles up while the Wi-Fi hiccups.
MESSAGES_ON_SOCKET = Rate(per_second=200, burst=1_500)
CAMERA_FRAMES_ON_SOCKET = Rate(per_second=60, burst=300)
# These bound the log, so they follow a seat from one socket to the next.
MOVES_FROM_SEAT = Rate(per_second=5, burst=200)
DROPS_FROM_SEAT = Rate(per_second=0.02, burst=10)
PAIRINGS_FROM_SEAT = Rate(per_second=0.1, burst=6)
# Past these, new joins from the address are held for a while. A whole school may share one.
WRONG_CODES_FROM_ADDRESS = Rate(per_second=1, burst=100)
LEAVES_FROM_ADDRESS_IN_ROOM = Rate(per_second=2, burst=200)
LONGEST_HOLD_S = 10
HELD_FROM_ADDRESS = 250

KEEPALIVE_S = 5
SILENT_KEEPALIVES = 3
SILENCE_S = 15
SLOW_ANSWER_S = 900
RECONNECTING_S = 10
LINK_DELAY_MS = 300
LAPSE_MS = 500
STALL_MS = 2_000
IDLE_ROOM_HOURS = 12
