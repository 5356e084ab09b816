"""Which seats can be reached now, and by what. None of this outlives the server."""

from typing import Literal

from game_rules.model import SeatId
from game_rules.room.seat_links import SeatLinks

type Device = Literal["page", "microbit"]


class ConnectedSeats:
    def __init__(self) -> None:
        self.seats: dict[Device, set[SeatId]] = {"page": set(), "microbit": set()}
        self.cameras: set[SeatId] = set()
        self.links = SeatLinks()

    def __contains__(self, seat: SeatId) -> bool:
        return seat in self.seats["page"] or seat in self.seats["microbit"]

    def __bool__(self) -> bool:
        return any(self.seats.values())

    def add(self, seat: SeatId, device: Device) -> None:
        self.seats[device].add(seat)
        if device == "page":
            self.cameras.discard(seat)  # Until the new page says otherwise.
