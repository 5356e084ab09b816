"""Runs a program's loops side by side."""

import asyncio
from collections.abc import Coroutine


async def until_one_ends(*loops: Coroutine[None, None, None]) -> None:
    """Stops the rest then. Its error comes out as it is, not in an `ExceptionGroup`."""
    tasks = [asyncio.create_task(loop) for loop in loops]
    try:
        await next(asyncio.as_completed(tasks))
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
