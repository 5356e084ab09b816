"""What the Lab refuses to pass, so that it cannot crowd out a game."""

from server.limits import Rate

# A live hand asks 15 times a second.
REQUESTS_FROM_VISITOR = Rate(per_second=25, burst=100)
REQUESTS_FROM_EVERYONE = Rate(per_second=500, burst=500)
SHARE_OF_TIME = 1 / 3
"""The most that the panels' arithmetic takes of the event loop."""
WAITING_QUESTIONS = 100
LIVE_HANDS = 500
FRAME_BYTES = 1_024

LAYERS = 32
DRAWING_POINTS = 300
DRAWING_BYTES = 16_384

UNFINISHED_RUNS = 5
"""Pupils leave the last place for the teacher."""
KEPT_RUNS = 8
RUN_SECONDS = 300
