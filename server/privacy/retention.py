"""Erases lessons that are older than the server is set to keep."""

import asyncio
from datetime import UTC, datetime, timedelta
from functools import partial

from game_rules.errors import UserError
from server.data_folder import DataFolder
from server.log.store import Store
from server.privacy.forget import ForgettingPlan
from server.teachers.workspace import Workspace


async def erase_expired(workspace: Workspace, keep_days: int) -> None:
    """Class lists and banks stay, as does a lesson that is still open."""
    oldest_kept = datetime.now(UTC) - timedelta(days=keep_days)
    if problem := workspace.log_problem:
        raise UserError(problem)  # Rewriting the file could spoil what `rescue` would save.
    codes, is_unwiped = await asyncio.to_thread(_work_left, workspace.folder, oldest_kept)
    if codes or is_unwiped:
        plan = ForgettingPlan(whole_rooms=codes)
        await workspace.rooms.rewrite(codes, partial(plan.carry_out, folder=workspace.folder))


def _work_left(folder: DataFolder, oldest_kept: datetime) -> tuple[list[str], bool]:
    """The rooms that have expired, and whether a reader kept an earlier erasure from the disk."""
    with Store.reading(folder.evidence) as store:
        expired = [
            room.code
            for room in store.summaries()
            if not room.open and datetime.fromisoformat(room.opened) < oldest_kept
        ]
        return expired, store.flag("needs_scrubbing")
