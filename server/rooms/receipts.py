"""How many messages each page has got through, so that it sends again only what a drop lost."""

from dataclasses import dataclass

from game_rules.model import SeatId


@dataclass(slots=True)
class Receipt:
    page: str
    count: int | None = None
    """None before the first, since a server that has restarted cannot tell that from 0."""

    def note_one(self) -> None:
        self.count = (self.count or 0) + 1


class Receipts:
    def __init__(self) -> None:
        self._latest: dict[SeatId | str, Receipt] = {}

    def knows(self, page: str, seat: SeatId | None) -> bool:
        return (known := self._latest.get(seat or page)) is not None and known.page == page

    def of(self, page: str, seat: SeatId | None) -> Receipt:
        """A seat has one page at a time, so only its latest is remembered."""
        if not self.knows(page, seat):
            self._latest[seat or page] = Receipt(page)
        return self._latest[seat or page]
