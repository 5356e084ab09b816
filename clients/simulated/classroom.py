"""A room full of simulated pupils, and a stand-in for their teacher."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from random import Random

import httpx

from clients.catalogue import RefusedError
from clients.connecting import by_address, enter_room
from clients.connection import Connection, DisconnectedError
from clients.simulated.pupil import joining, take_part
from game_rules.errors import UserError
from game_rules.protocol.commands import Configure, Control
from game_rules.protocol.game_types import GameSettings
from game_rules.protocol.messages import Refused, Teach

_LOOKING_AT_RESULTS_S = 1


@dataclass(frozen=True, slots=True)
class Classroom:
    code: str
    teacher: Connection
    pupils: list[Connection]

    async def play(
        self, settings: GameSettings, after_round: Callable[[], None] = lambda: None
    ) -> None:
        """Runs one game to its podium."""
        teacher = self.teacher
        await teacher.send(Configure(settings=settings))
        await teacher.send(Control(do="start"))
        await teacher.until(lambda: teacher.view.scene.round or teacher.refusals)
        if teacher.refusals:
            raise RefusedError(teacher.refusals[0])
        while shown := teacher.view.scene.round:
            await teacher.until(lambda: teacher.view.scene.phase != "round")
            after_round()
            await self._move_on(shown.id)

    async def until_lesson_ends(self) -> None:
        try:
            await self.teacher.until(lambda: False)
        except RefusedError as refused:
            if refused.code != "lesson_over":
                raise

    async def _move_on(self, round_id: int) -> None:
        def moved_on() -> bool:
            shown = self.teacher.view.scene.round
            return not shown or shown.id != round_id

        await asyncio.sleep(_LOOKING_AT_RESULTS_S)
        if not moved_on():
            await self.teacher.send(Control(do="skip"))
        await self.teacher.until(moved_on)


async def open_room(server_url: str, key: str, *, simulated: bool) -> str:
    async with httpx.AsyncClient(trust_env=False) as http:
        try:
            response = await http.post(
                f"{by_address(server_url)}/api/rooms",
                json={"simulated": simulated},
                headers={"authorization": f"Bearer {key}"},
            )
        except httpx.TransportError:
            raise DisconnectedError from None
    if response.is_error:
        raise RefusedError(Refused.model_validate_json(response.content))
    return str(response.json()["code"])


@asynccontextmanager
async def simulated_class(
    server_url: str, key: str, names: Sequence[str], chance: Random
) -> AsyncIterator[Classroom]:
    """Opens a room, seats a pupil for each name, and ends the lesson on the way out."""
    code = await open_room(server_url, key, simulated=True)
    async with AsyncExitStack() as stack:
        teacher = await stack.enter_async_context(enter_room(server_url, code, Teach(key=key)))
        classroom = Classroom(code, teacher, [])
        shared_answers: dict[int, str] = {}
        playing: list[asyncio.Task[None]] = []
        try:
            for name in names:
                try:
                    pupil = await stack.enter_async_context(
                        enter_room(server_url, code, joining(name))
                    )
                except RefusedError as refused:
                    raise UserError(f'Cannot seat "{name}": {refused}') from None
                classroom.pupils.append(pupil)
                playing.append(
                    asyncio.create_task(take_part(pupil, shared_answers, Random(chance.random())))
                )
            yield classroom
        finally:
            for task in playing:
                task.cancel()
            await asyncio.gather(*playing, return_exceptions=True)
            with suppress(UserError):
                await teacher.send(Control(do="end_lesson"))
                await classroom.until_lesson_ends()
