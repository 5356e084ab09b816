"""Training runs: a short queue, taken one at a time by another process."""

import asyncio
import json
import os
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count

import numpy as np

from game_rules.errors import UserError
from game_rules.text.catalogue import Phrase
from lab.teaching.blueprints import symbol_network
from lab.teaching.experiment import Array, accuracy
from lab.teaching.shapes import Blueprint, totals
from lab.teaching.symbols import EPOCHS
from server.lab import limits
from server.lab.bodies import RunEpoch, RunSettings, RunState, RunSummary
from server.lab.visitors import Visitor

# -P keeps a folder called `lab` in the working directory from being imported in place of ours.
_WORKER = (sys.executable, "-P", "-m", "lab.teaching.worker")
_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


@dataclass
class Run:
    id: int
    owner: Visitor
    settings: RunSettings
    blueprint: Blueprint
    state: RunState = "waiting"
    epochs: list[RunEpoch] = field(default_factory=list)
    weights: list[list[Array]] = field(default_factory=list)
    """At each epoch."""

    def __post_init__(self) -> None:
        self._totals = totals(self.blueprint)

    @property
    def is_finished(self) -> bool:
        return self.state not in ("waiting", "training")

    def answers_to(self, visitor: Visitor) -> bool:
        return visitor.is_teacher or visitor == self.owner

    def summary(self, visitor: Visitor) -> RunSummary:
        parameters, multiply_adds = self._totals
        return RunSummary(
            id=self.id,
            settings=self.settings,
            state=self.state,
            epoch=len(self.epochs) - 1 if self.epochs else None,
            parameters=parameters,
            multiply_adds=multiply_adds,
            accuracy=self.epochs[-1].accuracy if self.epochs else None,
            may_cancel=not self.is_finished and self.answers_to(visitor),
        )

    def add_epoch(self, line: bytes) -> None:
        epoch = json.loads(line)
        self.weights.append([np.array(each) for each in epoch.pop("weights")])
        self.epochs.append(RunEpoch(**epoch, accuracy=accuracy(np.array(epoch["confusion"]))))


class Runs:
    """One teacher's and their pupils'. The whole server trains one at a time."""

    def __init__(self, one_at_a_time: asyncio.Lock) -> None:
        self._runs: dict[int, Run] = {}
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._ids = count(1)
        self._one_at_a_time = one_at_a_time

    def __iter__(self) -> Iterator[Run]:
        return iter(self._runs.values())

    def __getitem__(self, run_id: int) -> Run:
        if run_id not in self._runs:
            raise UserError(Phrase("problem.lab.run_gone"))
        return self._runs[run_id]

    def start(self, owner: Visitor, settings: RunSettings) -> Run:
        unfinished = [run for run in self if not run.is_finished]
        for run in unfinished:  # Asking again, as a double tap does, starts nothing.
            if (run.owner, run.settings) == (owner, settings):
                return run
        if not owner.is_teacher and any(run.owner == owner for run in unfinished):
            raise UserError(Phrase("problem.lab.run_unfinished"))
        if len(unfinished) >= limits.UNFINISHED_RUNS - (not owner.is_teacher):
            raise UserError(Phrase("problem.lab.queue_full"))
        if len(self._runs) >= limits.KEPT_RUNS:
            # Else starting and cancelling would push out the run that a class is drawing for.
            finished = (run for run in self if run.is_finished)
            del self._runs[min(finished, key=lambda run: (run.state == "done", run.id)).id]

        run = Run(next(self._ids), owner, settings, symbol_network(pooling=settings.pooling))
        self._runs[run.id] = run
        self._tasks[run.id] = asyncio.create_task(self._train(run))
        self._tasks[run.id].add_done_callback(lambda _: self._tasks.pop(run.id))
        return run

    def cancel(self, run: Run) -> None:
        if not run.is_finished:
            run.state = "cancelled"
            self._tasks[run.id].cancel()

    async def _train(self, run: Run) -> None:
        async with self._one_at_a_time:
            run.state = "training"
            try:
                await asyncio.wait_for(_follow_worker(run), limits.RUN_SECONDS)
            except OSError, ValueError:  # It could not start, ran out of time, or died mid-line.
                run.state = "failed"
            else:
                run.state = "done"


async def _follow_worker(run: Run) -> None:
    # Threads wait on the pipe, because Windows's selector loop has no subprocesses.
    worker = _start_worker(run.settings)
    try:
        assert worker.stdout
        for _ in range(EPOCHS + 1):
            run.add_epoch(await asyncio.to_thread(worker.stdout.readline))
    finally:
        worker.kill()
        await asyncio.to_thread(worker.communicate)  # Closes the pipe, and reaps the process.


def _start_worker(settings: RunSettings) -> subprocess.Popen[bytes]:
    """At a low priority, and out of reach of the terminal's Ctrl-C: the server ends it."""
    command, environment = [*_WORKER, settings.model_dump_json()], os.environ | _ONE_THREAD
    if sys.platform == "win32":
        flags = subprocess.IDLE_PRIORITY_CLASS | subprocess.CREATE_NEW_PROCESS_GROUP
        return subprocess.Popen(
            command, stdout=subprocess.PIPE, env=environment, creationflags=flags
        )
    worker = subprocess.Popen(command, stdout=subprocess.PIPE, env=environment, process_group=0)
    os.setpriority(os.PRIO_PROCESS, worker.pid, os.getpriority(os.PRIO_PROCESS, 0) + 10)
    return worker
