"""Token buckets."""

import asyncio
from collections.abc import Callable, Hashable

from game_rules.refusal import Refusal
from server import limits
from server.limits import Rate

_MOST_KEYS = 10_000


class Bucket:
    __slots__ = ("_filled_ms", "_rate", "_tokens")

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._tokens = float(rate.burst)
        self._filled_ms = 0.0

    def has_token(self, now_ms: float) -> bool:
        if now_ms > self._filled_ms:
            earned = (now_ms - self._filled_ms) / 1000 * self._rate.per_second
            self._tokens, self._filled_ms = min(self._rate.burst, self._tokens + earned), now_ms
        return self._tokens >= 1

    def take(self, now_ms: float) -> bool:
        allowed = self.has_token(now_ms)
        self._tokens -= allowed
        return allowed

    def charge(self, tokens: int) -> None:
        """For work already done. A debt is paid off before anything more is allowed."""
        self._tokens -= tokens


class JoinThrottle(Bucket):
    """Holds everyone from an address for a while, once too many from it have misbehaved.

    Refusing them would give each new token to whoever retries fastest, who is the culprit. Only
    misbehaving spends a token, so a whole class that was held goes in together.
    """

    __slots__ = ("_held",)

    def __init__(self, rate: Rate) -> None:
        super().__init__(rate)
        self._held = 0

    def note_misuse(self, now_ms: float) -> None:
        self.has_token(now_ms)
        self._tokens = max(self._tokens - 1, 1 - limits.LONGEST_HOLD_S * self._rate.per_second)

    async def wait(self, now_ms: float) -> None:
        if self.has_token(now_ms):
            return
        if self._held >= limits.HELD_FROM_ADDRESS:
            raise Refusal("too_many_tries")
        self._held += 1
        try:
            await asyncio.sleep((1 - self._tokens) / self._rate.per_second)
        finally:
            self._held -= 1


class _ByKey[Limiter](dict[Hashable, Limiter]):
    _make: Callable[[Rate], Limiter]

    def __init__(self, rate: Rate) -> None:
        self._rate = rate

    def __missing__(self, key: Hashable) -> Limiter:
        if len(self) >= _MOST_KEYS:
            del self[next(iter(self))]
        self[key] = self._make(self._rate)
        return self[key]


class BucketsByKey(_ByKey[Bucket]):
    _make = Bucket


class JoinThrottlesByKey(_ByKey[JoinThrottle]):
    _make = JoinThrottle
