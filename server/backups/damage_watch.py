"""Checks the log while the server runs, since a long one would hold up its start."""

import asyncio
import logging

from game_rules.errors import UserError
from server.data_folder import DataFolder, write_private
from server.log.damage import check_log
from server.log.database import DamagedFileError
from server.log.store import damage_note

_BETWEEN_CHECKS_S = 24 * 3600

log = logging.getLogger(__name__)


async def watch_for_damage(folder: DataFolder) -> None:
    """Runs until cancelled. Lessons under way go on, since `rescue` saves them too."""
    while True:
        try:
            await asyncio.to_thread(_check, folder)
        except UserError as error:
            log.error("%s", error)
        await asyncio.sleep(_BETWEEN_CHECKS_S)


def known_damage(folder: DataFolder) -> str | None:
    """What to tell the teacher, if a check has found any."""
    note = damage_note(folder.evidence)
    return note.read_text("utf-8", "replace") if note.exists() else None


def refuse_if_damaged(folder: DataFolder) -> None:
    if problem := known_damage(folder):
        raise UserError(problem)


def _check(folder: DataFolder) -> None:
    try:
        check_log(folder.evidence)
    except DamagedFileError as damage:
        problem = f"{damage} A lesson under way can be finished first."
        log.error("%s", problem)
        write_private(damage_note(folder.evidence), [problem.encode()])
