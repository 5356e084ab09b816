"""Duels that the first release logged have a verdict, from the facts that a room keeps."""

import json
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from game_rules.protocol.game_types import AnyEvent
from game_rules.room.journal import Journal
from game_rules.round import TEACHER
from tests.support.rooms import LIBRARY

LOG = Path(__file__).parents[3] / "release/format_1/exports/log.jsonl"
OF_GAMES = ("game_started", "round_started", "round_ended")


@pytest.mark.parametrize(("room", "champions"), [("WFFCX", ["1", "2"]), ("RBCFM", ["2"])])
def test_a_released_duel_has_its_champions(room, champions):
    lines = map(json.loads, LOG.read_text(encoding="utf-8").splitlines())
    logged = [line["event"] for line in lines if line.get("room") == room and "event" in line]
    history = TypeAdapter(list[AnyEvent]).validate_python(
        [e for e in logged if e["type"] in OF_GAMES]
    )
    results = Journal(history, LIBRARY).lesson.results
    (number,) = {past.game_number for past in results.rounds.values() if past.game == "duel"}
    verdict = results.verdict(number).view(TEACHER, {seat: str(seat) for seat in range(1, 5)})
    assert [side.name for side in verdict.champions] == champions
