"""Erases lessons that are older than the server is set to keep."""

import asyncio
from datetime import UTC, datetime, timedelta
from functools import partial

from server.data_folder import DataFolder
from server.log.store import Store
from server.privacy.forget import ForgettingPlan
from server.teachers.workspace import Workspace


async def erase_expired(workspace: Workspace, keep_days: int) -> None:
    """Class lists and banks stay, as does a lesson that is still open."""
    oldest_kept = datetime.now(UTC) - timedelta(days=keep_days)
    if codes := await asyncio.to_thread(_expired, workspace.folder, oldest_kept):
        plan = ForgettingPlan(whole_rooms=codes)
        await workspace.rooms.rewrite(codes, partial(plan.carry_out, folder=workspace.folder))


def _expired(folder: DataFolder, oldest_kept: datetime) -> list[str]:
    with Store.reading(folder.evidence) as store:
        return [
            room.code
            for room in store.summaries()
            if not room.open and datetime.fromisoformat(room.opened) < oldest_kept
        ]
