"""Every teacher's workspace on a running server. Only `Access` and the owner's routes see this."""

import asyncio
import hmac
import logging
from collections.abc import Iterator
from contextlib import ExitStack, closing
from functools import partial

from game_rules.errors import UserError
from game_rules.text.catalogue import Phrase
from server.data_folder import DataFolder
from server.lists.banks import Banks
from server.log.store import Store
from server.privacy.retention import erase_expired
from server.rooms.services import RoomServices
from server.teachers.hand_over import hand_over
from server.teachers.staff import OWNER, Staff, Teacher, hash_of
from server.teachers.workspace import Workspace

_BETWEEN_ERASURES_S = 3600

log = logging.getLogger(__name__)


class School:
    def __init__(self, folder: DataFolder, services: RoomServices, keep_days: int | None) -> None:
        self.folder = folder
        self.services = services
        self.keep_days = keep_days
        self._owner_key = folder.teacher_key()
        self._staff = Staff(folder)
        self._workspaces: dict[str, Workspace] = {}
        self._one_change = asyncio.Lock()
        if self._staff.others():
            for teacher in self._staff.everyone():
                self._open_even_if_damaged(teacher, self._banks_of(teacher))
        else:
            self._open(self._staff.owner, self._banks_of(self._staff.owner))
        services.close_idle_rooms()

    def __iter__(self) -> Iterator[Workspace]:
        return iter([*self._workspaces.values()])

    @property
    def owner(self) -> Workspace:
        return self._workspaces[OWNER]

    def teachers(self) -> list[Teacher]:
        return [workspace.teacher for workspace in self]

    def log_problems_for(self, workspace: Workspace) -> list[str]:
        """A teacher is told of their own. The owner, who can mend them, is told of everyone's."""
        told_of = self if workspace.teacher.is_owner else [workspace]
        return [
            problem if each is workspace else each.teacher.labelled(problem)
            for each in told_of
            if (problem := each.log_problem)
        ]

    def with_key(self, key: str) -> Workspace | None:
        given = hash_of(key)
        return next(
            (each for each in self if hmac.compare_digest(given, self.key_hash(each))), None
        )

    def with_room(self, code: str) -> Workspace | None:
        return next((each for each in self if each.rooms.has_logged(code)), None)

    def with_id(self, teacher_id: str) -> Workspace:
        if workspace := self._workspaces.get(teacher_id):
            return workspace
        raise UserError(Phrase("teachers.gone"))

    def key_hash(self, workspace: Workspace) -> str:
        teacher = workspace.teacher
        return hash_of(self._owner_key) if teacher.is_owner else teacher.record.key_hash

    async def add(self, name: str) -> str:
        """Returns the new teacher's key."""
        async with self._one_change:
            teacher, key = await asyncio.to_thread(self._staff.add, name)
            self._open(teacher, await asyncio.to_thread(self._banks_of, teacher))
            return key

    async def reset(self, teacher_id: str) -> str:
        """Returns the new key. Their lessons go on, for whoever brings it."""
        async with self._one_change:
            workspace = self.with_id(teacher_id)
            workspace.teacher, key = await asyncio.to_thread(self._staff.reset, workspace.teacher)
            workspace.rooms.dismiss_hosts()
            return key

    async def revoke(self, teacher_id: str) -> None:
        async with self._one_change:
            await self._revoke(self.with_id(teacher_id))

    async def erase(self, teacher_id: str, heir_id: str | None) -> None:
        """Removes a teacher for good, after giving their data to the heir if there is one."""
        async with self._one_change:
            leaver, heir = self.with_id(teacher_id), self.with_id(heir_id) if heir_id else None
            if heir:
                heir.teacher.check_can_inherit(leaver.teacher)
                heir.rooms.refuse_if_playing()
            await self._revoke(leaver)
            await leaver.rooms.end_lessons()
            del self._workspaces[teacher_id]
            await leaver.close()
            try:
                if heir:
                    await heir.rooms.take_in(partial(hand_over, leaver.teacher, heir.teacher))
                    await asyncio.to_thread(heir.banks.refresh)
                await asyncio.to_thread(self._staff.erase, leaver.teacher)
            except UserError, OSError:
                self._open_even_if_damaged(leaver.teacher, leaver.banks)
                raise

    async def run(self) -> None:
        """Keeps watch until cancelled, and then lets the last writes finish."""
        try:
            await asyncio.gather(self.services.run(), self._keep_erasing())
        finally:
            await asyncio.gather(*(workspace.close() for workspace in self))

    async def _keep_erasing(self) -> None:
        while self.keep_days:
            for workspace in self:
                await self._erase_expired(workspace, self.keep_days)
            await asyncio.sleep(_BETWEEN_ERASURES_S)

    async def _erase_expired(self, workspace: Workspace, keep_days: int) -> None:
        try:
            async with self._one_change:
                if not (workspace.closed or workspace.rooms.playing):
                    await erase_expired(workspace, keep_days)
        except (UserError, OSError, ValueError) as error:  # Damage can garble a lesson's date.
            log.error("Old lessons in %s are not erased yet. %s", workspace.folder.path, error)

    async def _revoke(self, workspace: Workspace) -> None:
        workspace.teacher = await asyncio.to_thread(self._staff.revoke, workspace.teacher)
        workspace.rooms.dismiss_hosts()

    def _banks_of(self, teacher: Teacher) -> Banks:
        secret = self._owner_key if teacher.is_owner else self._owner_key + teacher.id
        return Banks(teacher.folder.prompts, secret)

    def _open(self, teacher: Teacher, banks: Banks) -> None:
        with ExitStack() as on_failure:
            store = on_failure.enter_context(closing(Store.writing(teacher.folder.evidence)))
            self._workspaces[teacher.id] = Workspace(teacher, banks, store, self.services)
            on_failure.pop_all()

    def _open_even_if_damaged(self, teacher: Teacher, banks: Banks) -> None:
        """One teacher's log must not stop the others. Their page then says what is wrong."""
        try:
            self._open(teacher, banks)
        except (UserError, OSError) as error:
            log.error("%s", teacher.labelled(f"{error} The other teachers can carry on."))
            store = Store.stand_in(teacher.folder.evidence)
            self._workspaces[teacher.id] = Workspace(
                teacher, banks, store, self.services, str(error)
            )
