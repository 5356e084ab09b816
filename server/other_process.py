"""Long work, done in another process. In a thread it would hold the interpreter against a round."""

import asyncio
import os
import signal
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

_one_at_a_time = asyncio.Lock()


async def in_other_process[*Arguments, Result](
    work: Callable[[*Arguments], Result], *arguments: *Arguments
) -> Result:
    """The process lasts for this one job, so that its memory is given back."""
    async with _one_at_a_time:
        pool = ProcessPoolExecutor(1, get_context("spawn"), initializer=_step_back)
        try:
            return await asyncio.to_thread(lambda: pool.submit(partial(work, *arguments)).result())
        finally:
            pool.shutdown(wait=False)


def _step_back() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it without a traceback.
    if sys.platform != "win32":
        os.nice(10)
