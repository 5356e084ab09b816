import asyncio
import subprocess
import sys

import pytest

from server.lab import limits
from server.lab.bodies import RunSettings
from server.lab.runs import Runs
from server.lab.visitors import Visitor


async def test_starting_and_cancelling_cannot_push_out_the_teachers_run():
    runs = Runs(asyncio.Lock())
    taught = runs.start(Visitor("ROOM", None), RunSettings())
    runs.cancel(taught)  # Before it has a process, so that the test needs none.
    taught.state = "done"
    for _ in range(2 * limits.KEPT_RUNS):
        runs.cancel(runs.start(Visitor("ROOM", 1), RunSettings()))
    await asyncio.sleep(0)
    assert taught in list(runs)
    assert len(list(runs)) == limits.KEPT_RUNS


async def test_asking_for_the_same_run_again_starts_no_second():
    runs, teacher = Runs(asyncio.Lock()), Visitor("ROOM", None)
    for pooling in (True, True, False):
        runs.start(teacher, RunSettings(pooling=pooling))
    assert [run.settings.pooling for run in runs] == [True, False]
    for run in runs:
        runs.cancel(run)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no niceness")
def test_a_worker_never_outranks_a_server_that_was_started_nicely():
    """Only root may raise a priority, so for anyone else every run would fail."""
    script = """
import os
from server.lab import runs
os.nice(19)
with runs._start_worker(runs.RunSettings()) as worker:
    print(os.getpriority(os.PRIO_PROCESS, worker.pid))
    worker.kill()
"""
    niceness = int(subprocess.check_output([sys.executable, "-c", script]))
    assert niceness >= 19
