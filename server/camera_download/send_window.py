"""How many bytes one device may have on their way, judged by how long it takes to answer them.

The server cannot know how fast the Wi-Fi is. But once a download sends more than it carries, the
rest queues in the access point, and every player's message waits behind it. So the window grows
while answers come nearly as fast as they ever have, and shrinks when they come later.
"""

import math
from collections import deque

CHUNK_BYTES = 8_192

_MOST_BYTES = 1_000_000
_QUEUE_SHARE = 0.4
"""The queue that a download may cause, as a share of the link's own round trip."""
_LEAST_QUEUE_MS = 10
_GAIN = 0.25
"""The most that the window grows or shrinks by in one round trip."""
_TIMER_SLACK_MS = 4
"""A timer that fires this late costs no speed."""
_TRIPS_KEPT = 12
"""A queue delays all of these, where jitter delays only some."""


class SendWindow:
    def __init__(self) -> None:
        self._most_bytes = 2.0 * CHUNK_BYTES
        self._bytes_on_way = 0
        self._unanswered: deque[tuple[float, int]] = deque()
        self._quickest_ms = math.inf
        self._paced_ms = -math.inf
        self._trips_ms: deque[float] = deque(maxlen=_TRIPS_KEPT)

    @property
    def next_chunk_ms(self) -> float:
        """Answers come in bunches, and chunks sent in bunches would leave the link idle between."""
        return self._paced_ms if self._bytes_on_way + CHUNK_BYTES <= self._most_bytes else math.inf

    @property
    def unanswered_since_ms(self) -> float:
        return self._unanswered[0][0] if self._unanswered else math.inf

    def note_sent(self, size: int, now_ms: float) -> None:
        """A message of no size only measures the link."""
        self._unanswered.append((now_ms, size))
        self._bytes_on_way += size
        gap_ms = min(self._trips_ms, default=0) * size / self._most_bytes
        self._paced_ms = max(self._paced_ms, now_ms - _TIMER_SLACK_MS) + gap_ms

    def note_answer(self, now_ms: float) -> None:
        if not self._unanswered:
            return
        sent_ms, size = self._unanswered.popleft()
        self._bytes_on_way -= size
        self._trips_ms.append(now_ms - sent_ms)
        self._quickest_ms = min(self._quickest_ms, now_ms - sent_ms)
        queue_ms = min(self._trips_ms) - self._quickest_ms
        allowed_ms = max(_LEAST_QUEUE_MS, _QUEUE_SHARE * self._quickest_ms)
        step = _GAIN * size * max(-1, 1 - queue_ms / allowed_ms)
        self._most_bytes = min(max(self._most_bytes + step, CHUNK_BYTES), _MOST_BYTES)
