"""All that one teacher has on a running server. Their routes are handed this and nothing more."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from server.backups.damage_watch import known_damage, watch_for_damage
from server.lists.banks import Banks
from server.log.store import Store
from server.other_process import in_other_process
from server.privacy.forget import Forgetting, ForgettingPlan, plan_forgetting
from server.rooms.registry import RoomRegistry
from server.rooms.services import RoomServices
from server.teachers.staff import Teacher


class Workspace:
    def __init__(
        self,
        teacher: Teacher,
        banks: Banks,
        store: Store,
        services: RoomServices,
        problem: str | None = None,
    ) -> None:
        self.teacher = teacher
        self.folder = teacher.folder
        self.banks = banks
        self.rooms = RoomRegistry(store, replace(services.library, banks=banks), services, problem)
        self.closed = False
        self._store = store
        self._one_reader = asyncio.Lock()
        self._watching = asyncio.create_task(watch_for_damage(self.folder))

    @property
    def log_problem(self) -> str | None:
        """What keeps this teacher from opening a lesson, if anything does."""
        return self.rooms.problem or known_damage(self.folder)

    async def read[Result](self, work: Callable[[], Result]) -> Result:
        """A thread answers sooner than a new process, but would hold up a round in play."""
        async with self._one_reader:
            return await (
                in_other_process(work) if self.rooms.server_is_busy else asyncio.to_thread(work)
            )

    async def forget(self, wish: Forgetting) -> ForgettingPlan:
        planning = partial(plan_forgetting, self.folder, wish)
        plan = await self.read(planning)
        # Planned again once its rooms are still, since they may have logged more meanwhile.
        await self.rooms.rewrite(plan.rooms, lambda store: planning().carry_out(store, self.folder))
        return plan

    async def close(self) -> None:
        """Lets the last writes finish, and then lets go of the folder."""
        self.closed = True
        self._watching.cancel()
        await self.rooms.close()
        self._store.close()
