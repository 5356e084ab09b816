"""The same class on the Colyseus relay, which has no rules, so the class keeps time itself."""

import asyncio
import shutil
import subprocess
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import cycle
from pathlib import Path
from random import Random

import httpx

from benchmarks.capacity import hands
from benchmarks.capacity.hands import CLASS_SIZE, FRAME_MS, TEAMS, Tally, at, now_ms
from benchmarks.capacity.light_socket import LightSocket
from benchmarks.local_server import free_ports
from game_rules.games.rps.machine_round import MachineRound
from game_rules.games.rps.schedule import Schedule
from game_rules.protocol.frames import HandsFrame
from game_rules.throws.moves import MOVES

ROUND_MS = (
    Schedule.after_lead_in(0, 0, first=False).start_ms
    + hands.THROW.end_ms
    + MachineRound.results_ms
)

_HERE = Path(__file__).parent
_JOINED, _FRAME, _NEW_ROUND = bytes([10]), bytes([17, 0]), bytes([17, 1])


@contextmanager
def running_relay() -> Iterator[tuple[int, int]]:
    """Its process id and its port."""
    if not (_HERE / "node_modules").exists():
        install = ["install", "--silent", "--ignore-scripts", "--no-package-lock"]
        subprocess.run([shutil.which("npm") or "npm", *install], cwd=_HERE, check=True)
    (port,) = free_ports(1)
    command = ["node", "relay.mjs", str(port)]
    with subprocess.Popen(command, cwd=_HERE, stdout=subprocess.PIPE) as relay:
        try:
            if not (relay.stdout and relay.stdout.readline()):
                raise RuntimeError("The relay did not start.")
            yield relay.pid, port
        finally:
            relay.kill()


class RelayPupil(LightSocket):
    def __init__(self, tally: Tally) -> None:
        super().__init__()
        self.seated = asyncio.Event()
        self._tally = tally
        self._unanswered_ms: deque[float] = deque()

    def on_binary(self, data: bytes) -> None:
        if data.startswith(_JOINED):
            self.send(_JOINED)
            self.seated.set()
        elif self._unanswered_ms:
            self._tally.ink_delays_ms.append(now_ms() - self._unanswered_ms.popleft())

    def stream(self, frame: HandsFrame) -> None:
        self._tally.frames += 1
        self.send(_FRAME + frame.encode(now_ms()))

    def draw(self, frames: Iterator[HandsFrame], due_ms: float) -> None:
        if not self.closed:
            self._unanswered_ms.append(now_ms())
            self.stream(next(frames))
            at(due_ms + FRAME_MS, partial(self.draw, frames, due_ms + FRAME_MS))


class RelayClass:
    def __init__(self, port: int, game: str, tally: Tally, chance: Random) -> None:
        self._port = port
        self._game = game
        self._chance = chance
        self.sockets = [RelayPupil(tally) for _ in range(1 + CLASS_SIZE)]
        self._teacher, *self._pupils = self.sockets

    async def join(self) -> None:
        method = "create/relay"
        async with httpx.AsyncClient(trust_env=False) as http:
            for number, socket in enumerate(self.sockets):
                options = {"game": self._game, "team": number % TEAMS if number else None}
                url = f"http://127.0.0.1:{self._port}/matchmake/{method}"
                seat = (await http.post(url, json=options)).raise_for_status().json()
                method = f"joinById/{seat['roomId']}"
                path = f"/{seat['processId']}/{seat['roomId']}?sessionId={seat['sessionId']}"
                await (await socket.open(self._port, path)).seated.wait()

    def start(self) -> None:
        if self._game == "rps":
            self._throw(now_ms())
            return
        for artist in self._pupils[:TEAMS]:
            frames = cycle(hands.drawing(self._chance.randrange(4)))
            artist.draw(frames, now_ms() + self._chance.uniform(0, FRAME_MS))

    def _throw(self, start_ms: float) -> None:
        if self._teacher.closed:
            return
        self._teacher.send(_NEW_ROUND)
        for pupil in self._pupils:
            phase_ms = start_ms + self._chance.uniform(0, FRAME_MS)
            for number, frame in enumerate(hands.throwing(self._chance.choice(MOVES))):
                at(phase_ms + number * FRAME_MS, partial(pupil.stream, frame))
        at(start_ms + ROUND_MS, partial(self._throw, start_ms + ROUND_MS))
