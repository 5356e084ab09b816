"""How many messages each page has got through, so that it sends again only what a drop lost."""

from dataclasses import dataclass
from functools import lru_cache

from game_rules.model import SeatId
from server import limits


@dataclass(slots=True)
class Receipt:
    page: str
    count: int | None = None
    """None before the first, since a server that has restarted cannot tell that from 0."""

    def note_one(self) -> None:
        self.count = (self.count or 0) + 1


class Receipts:
    def __init__(self) -> None:
        self._of_seats: dict[SeatId | None, Receipt] = {}
        self._of_other_pages = lru_cache(limits.SCREENS_AND_TEACHERS_IN_ROOM)(Receipt)

    def knows(self, page: str, seat: SeatId | None) -> bool:
        """Whether this was the latest page in that seat."""
        return seat in self._of_seats and self._of_seats[seat].page == page

    def of(self, page: str, seat: SeatId | None) -> Receipt:
        """A seat has one page at a time, so only its latest is remembered."""
        if seat is None:
            return self._of_other_pages(page)
        if not self.knows(page, seat):
            self._of_seats[seat] = Receipt(page)
        return self._of_seats[seat]
