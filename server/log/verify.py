"""Checks a log: that its chains are unbroken, and that its inputs really give its outcomes."""

import sqlite3
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from game_rules.errors import UserError
from game_rules.lesson import events
from game_rules.room.replay import Replay, replay
from server.log.chain import EVENT, Head, Record
from server.log.damage import DamagedLogError, check_log
from server.log.jsonl import read_log
from server.log.store import DamagedEventError, Store


@dataclass(slots=True)
class Findings:
    heads: dict[str, Head] = field(default_factory=dict)
    replayed: int = 0
    not_replayed: int = 0
    erased: int = 0


def verify_store(evidence: Path) -> Findings:
    with Store.reading(evidence) as store:
        try:
            check_log(evidence)
        except DamagedLogError as damage:
            raise UserError(f"{_first_fault(store)} {damage}".lstrip()) from None
        return _verify_rooms(store)


def _first_fault(store: Store) -> str:
    """The event that is wrong, if enough can be read to tell."""
    with suppress(UserError, sqlite3.DatabaseError):
        try:
            _verify_rooms(store)
        except DamagedEventError as fault:
            return str(fault)
    return ""


def _verify_rooms(store: Store) -> Findings:
    return verify(store.heads(), chain.from_iterable(map(store.records, store.logged_rooms())))


def verify_file(path: Path) -> Findings:
    with path.open("rb") as file:
        return verify(*read_log(file))


def verify(claimed: Mapping[str, Head], records: Iterable[Record]) -> Findings:
    """Raises `DamagedEventError` for the first event that is wrong."""
    findings = Findings()
    rounds: dict[str, tuple[events.RoundStarted, list[events.Played]]] = {}
    for record in records:
        event = _checked_event(record, findings)
        match event:
            case events.RoundStarted():
                rounds[record.room] = (event, [])
            case events.Played() if record.room in rounds:
                rounds[record.room][1].append(event)
            case events.RoundEnded():
                played = rounds.pop(record.room, None)
                result = replay(*played, event) if played else Replay.DIFFERENT
                if result is Replay.DIFFERENT:
                    fault = f"(the end of round {event.round}) is not what the round's inputs give"
                    raise DamagedEventError(record.room, record.seq, fault)
                findings.replayed += result is Replay.SAME
                findings.not_replayed += result is Replay.IMPOSSIBLE

    for room in {**claimed, **findings.heads}:
        _check_end(room, findings.heads.get(room, Head()), claimed.get(room, Head()))
    return findings


def _checked_event(record: Record, findings: Findings) -> events.Event:
    head = findings.heads.get(record.room, Head())
    if record.seq != head.events + 1:
        raise DamagedEventError(record.room, head.events + 1, "is missing or out of order")
    stored = record.as_stored()
    if not (stored.follows(head) and stored.personal_is_intact()):
        raise DamagedEventError(record.room, record.seq, "has been altered")
    findings.heads[record.room] = Head(record.seq, record.hash)
    findings.erased += record.personal_digest is not None and record.personal is None
    try:
        return EVENT.validate_python(record.event | (record.personal or {}))
    except ValueError, TypeError:
        raise DamagedEventError(record.room, record.seq, "is not a known event") from None


def _check_end(room: str, found: Head, claimed: Head) -> None:
    if found.events < claimed.events:
        raise DamagedEventError(room, found.events + 1, "is missing")
    if found.events > claimed.events:
        raise DamagedEventError(room, claimed.events + 1, "comes after the room's recorded end")
    if found != claimed:
        raise DamagedEventError(room, found.events, "does not match the room's recorded head")
