"""The evidence file's tables, as the steps that bring a file from each version to the next.

A released step is never edited. Each has a sample data folder in tests/release.
"""

import sqlite3

STEPS = [
    """
    CREATE TABLE rooms (
        code TEXT PRIMARY KEY, events INTEGER NOT NULL, head TEXT NOT NULL, open INTEGER NOT NULL
    );
    CREATE TABLE events (
        room TEXT NOT NULL,
        seq INTEGER NOT NULL,
        -- Derived, so that it cannot be edited to hide an event from reports but not from `verify`.
        type TEXT AS (CASE WHEN json_valid(event) THEN json_extract(event, '$.type') END) STORED,
        time TEXT NOT NULL,
        event TEXT NOT NULL,
        personal_digest TEXT,
        hash TEXT NOT NULL,
        PRIMARY KEY (room, seq)
    );
    CREATE INDEX events_by_type ON events (room, type, seq);
    CREATE TABLE personal (
        room TEXT NOT NULL, seq INTEGER NOT NULL, salt TEXT NOT NULL, content TEXT NOT NULL,
        PRIMARY KEY (room, seq)
    );
    CREATE TABLE flags (name TEXT PRIMARY KEY);
    """,
]


def upgrade(db: sqlite3.Connection, version: int) -> None:
    """Each step happens whole or not at all, so a power cut leaves a file of some version."""
    for number, step in enumerate(STEPS[version:], start=version + 1):
        with db:
            db.executescript(f"BEGIN IMMEDIATE; {step}; PRAGMA user_version = {number};")
