"""What a pupil's connection had to do with how their round went."""

from collections.abc import Iterator

from game_rules.history.lessons import LoggedRound
from game_rules.model import Facts
from game_rules.text.catalogue import Phrase

_LEAST_STALL_MS = 100  # Less would be told as "about 0 s".


def link_remarks(played: LoggedRound, facts: Facts) -> Iterator[Phrase]:
    if isinstance(stalled_ms := facts.get("stalled_ms"), int) and stalled_ms >= _LEAST_STALL_MS:
        yield Phrase("why.link.stalled", seconds=round(stalled_ms / 1000, 1))
    if facts.get("cut_off"):
        yield Phrase("why.link.cut_off")
