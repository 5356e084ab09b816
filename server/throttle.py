"""Token buckets."""

from server.limits import Rate

_MOST_ADDRESSES = 10_000


class Bucket:
    __slots__ = ("_filled_ms", "_rate", "_tokens")

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._tokens = float(rate.burst)
        self._filled_ms = 0.0

    def has_token(self, now_ms: float) -> bool:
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


class BucketsByAddress(dict[str, Bucket]):
    def __init__(self, rate: Rate) -> None:
        self._rate = rate

    def __missing__(self, address: str) -> Bucket:
        if len(self) >= _MOST_ADDRESSES:
            del self[next(iter(self))]
        self[address] = Bucket(self._rate)
        return self[address]
