"""What a simulated pupil sees of the round that it is playing."""

import asyncio
from typing import TypeVar

from clients.connection import Connection

Kind = TypeVar("Kind")


def stage_of(connection: Connection, kind: type[Kind]) -> Kind:
    stage = connection.view.stage
    if not isinstance(stage, kind):
        raise asyncio.CancelledError  # The game has ended, a moment before this task is told.
    return stage
