"""What a pupil's connection had to do with how their round went."""

from collections.abc import Iterator

from game_rules.history.lessons import LoggedRound
from game_rules.model import Facts
from game_rules.text.catalogue import Phrase


def link_remarks(played: LoggedRound, facts: Facts) -> Iterator[Phrase]:
    if isinstance(stalled_ms := facts.get("stalled_ms"), int):
        yield Phrase("why.link.stalled", seconds=round(stalled_ms / 1000, 1))
    if facts.get("cut_off"):
        yield Phrase("why.link.cut_off")
