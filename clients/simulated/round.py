"""What a simulated pupil is given to play one round with."""

import asyncio
from dataclasses import dataclass
from random import Random

from clients.connection import Connection
from game_rules.model import BaseAction, BaseView
from game_rules.protocol.commands import Act


@dataclass(frozen=True, slots=True)
class SimulatedRound:
    connection: Connection
    id: int
    chance: Random
    shared_answers: dict[int, str]
    """By round. Simulated pupils cannot see, so one who knows the answer tells the rest here."""

    def stage[Kind: BaseView](self, kind: type[Kind]) -> Kind:
        stage = self.connection.view.stage
        if not isinstance(stage, kind):
            raise asyncio.CancelledError  # The game has ended, just before this task is told.
        return stage

    async def act(self, action: BaseAction) -> None:
        await self.connection.send(Act(round=self.id, action=action))
