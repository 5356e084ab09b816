"""Keeps an eye on the pages' links, and tells the round in play of each stall and its end."""

from game_rules.model import SeatId
from game_rules.room.game_flow import GameFlow

ASK_BETWEEN_ROUNDS_EVERY_MS = 5_000
"""Often enough for the teacher to see a poor link. In a round, every pulse asks for an echo."""


class LinkWatch:
    """A method that returns a bool says whether anyone's view may have changed."""

    def __init__(self, flow: GameFlow) -> None:
        self._flow = flow
        self.links = flow.connected.links

    def beat(self, now: int) -> bool:
        live, links = self._flow.running, self.links
        if live or now - links.asked_ms >= ASK_BETWEEN_ROUNDS_EVERY_MS:
            links.ask(now)
        shows = bool(live and live.wait.is_on)  # Most waits are over too soon to be worth a view.
        for seat in live.seats if live else ():
            shows |= self.check(seat, now)
        return links.find_poor(now) or shows

    def take_question(self) -> int | None:
        """The time of a pulse that must be sent now, and echoed."""
        return self.links.take_question()

    def echo(self, seat: SeatId, asked_ms: int | None, now: int) -> bool:
        shows = self.check(seat, now)
        self.links.echo(seat, asked_ms, now)
        shows |= self.check(seat, now)
        if (live := self._flow.running) and live.wait.is_on:
            shows |= live.advance(now)
        return shows

    def check(self, seat: SeatId, now: int) -> bool:
        since_ms, live = self.links.stalled_since_ms(seat, now), self._flow.running
        if not live or live.lanes.players or seat in self._flow.connected.seats["microbit"]:
            return False  # It is not by their page that they play.
        return live.note_link(seat, since_ms, now)
