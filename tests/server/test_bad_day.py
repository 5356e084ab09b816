"""Seeded faults against a real server. No result that anyone was shown may be lost."""

import asyncio
import json
import math
import struct
from contextlib import AsyncExitStack
from random import Random

import pytest

from benchmarks.capacity.light_socket import LightSocket
from clients.connecting import enter_room
from clients.games.finger_maths.simulated_pupil import hands_showing
from clients.simulated.classroom import Classroom
from clients.simulated.hand import camera_frame
from clients.simulated.pupil import joining, take_part
from game_rules.games.air_art.settings import AirArtSettings
from game_rules.games.finger_maths.settings import FingerMathsSettings
from game_rules.games.rps.settings import DuelSettings, MachineSettings
from game_rules.protocol.commands import Control
from game_rules.protocol.messages import Resume
from server.log.verify import verify_store
from tests.support.sockets import read_csv, until

QUICK_GAMES = (
    AirArtSettings(turn_seconds=1),
    MachineSettings(move_ms=300),
    DuelSettings(move_ms=300),
    FingerMathsSettings(problem_seconds=3),
)
FIRST_RESULTS_S = 7


class Witness:
    """Notes every round's points that a pupil is shown."""

    def __init__(self):
        self.shown = {}

    def __call__(self, data):
        view = json.loads(data).get("view") if isinstance(data, str) else None
        if view and (gained := view["me"]["score"]["gained"]) is not None:
            self.shown[str(view["scene"]["round"]["id"]), view["me"]["names"][0]] = str(gained)


async def keep_playing(lesson, settings, pupils, chance):
    playing = [take_part(pupil, {}, Random(chance.random())) for pupil in pupils]
    teaching = Classroom(lesson.code, lesson.teacher, pupils).play(settings)
    await asyncio.gather(teaching, *playing, return_exceptions=True)


@pytest.mark.long
@pytest.mark.timeout(3600)
@pytest.mark.parametrize("kills", [2, 100])
async def test_kill_9_at_random_moments_of_every_game(own_server, lessons, kills):
    chance, results_seen = Random(kills), 0
    for kill in range(kills):
        rooms = []
        for settings in QUICK_GAMES:
            lesson, witness = await lessons.open(own_server), Witness()
            pupils = [await lesson.enter(joining(name), on_data=witness) for name in "ABC"]
            playing = asyncio.create_task(keep_playing(lesson, settings, pupils, chance))
            rooms.append((lesson.code, witness, pupils, playing))
        await asyncio.sleep(chance.uniform(0, FIRST_RESULTS_S) + FIRST_RESULTS_S * (kill % 2))
        own_server.kill()
        await asyncio.gather(*(playing for *_, playing in rooms))

        await asyncio.to_thread(own_server.start)
        for code, witness, pupils, _ in rooms:
            lesson = await lessons.attend(own_server, code)
            rows = read_csv(await lesson.log())
            logged = {(row["round"], row["player"]): row["points"] for row in rows}
            assert witness.shown.items() <= logged.items()
            results_seen += len(witness.shown)
            for before in pupils:
                me = (await lesson.enter(Resume(token=before.welcome.token))).view.me
                own = sum(int(row["points"]) for row in rows if row["player"] == me.names[0])
                assert (me.team, me.score.points) == (before.view.me.team, own)
            await lesson.control("end_lesson")
    assert results_seen
    assert verify_store(own_server.folder.evidence).replayed


async def misbehave(server, code, chance):
    frame = camera_frame(hands_showing(7), 0)
    nonsense = [
        frame[:-9],
        frame[:6] + struct.pack("<d", math.nan) + frame[14:],
        frame[:6] + struct.pack("<d", math.inf) + frame[14:],
        '{"type": "ping", "client_ms": NaN}',
        Control(do="end_lesson").model_dump_json(),
    ]
    while True:
        wire = await LightSocket().open(server.port, f"/socket/{code}")
        wire.send(joining("").model_dump_json())
        wire.send('{"type": "use", "tool": {"type": "practise", "on": true}}')
        for _ in range(3_000):
            wire.send(chance.choice([frame, frame, *nonsense]))
        wire.send(bytes(100_000))
        await asyncio.sleep(0.25)
        wire.close()


async def test_a_room_keeps_its_timing_beside_one_that_floods_and_sends_nonsense(lessons, server):
    lesson, next_door, chance = await lessons.open(server), await lessons.open(server), Random(1)
    pupils = await lesson.join("A", "B", "C")
    trouble = asyncio.create_task(misbehave(server, next_door.code, chance))
    settings = MachineSettings(rounds=2, move_ms=300, lead_ms=400)
    playing = asyncio.create_task(keep_playing(lesson, settings, pupils, chance))
    await until(lesson.teacher, lambda view: view.scene.phase == "podium")
    assert not trouble.done()
    trouble.cancel()
    playing.cancel()

    rows = read_csv(await lesson.log())
    assert len(rows) == 6
    assert all(row["move"] and int(row["lead_ms"]) > 0 for row in rows)
    assert next_door.teacher.view.scene.phase == "lobby"


async def test_a_whole_class_drops_and_returns_at_once(lesson):
    async with AsyncExitStack() as wifi:
        pupils = [
            await wifi.enter_async_context(enter_room(lesson.server.url, lesson.code, joining("")))
            for _ in range(30)
        ]
        await lesson.begin(FingerMathsSettings(own_pace=True))
        for pupil in pupils:
            await until(pupil, lambda view: view.stage)
    await until(lesson.teacher, lambda view: not any(seat.connected for seat in view.seats))

    back = await asyncio.gather(*(lesson.enter(Resume(token=p.welcome.token)) for p in pupils))
    assert [pupil.view.me for pupil in back] == [pupil.view.me for pupil in pupils]
    assert all(pupil.view.stage.mine and pupil.view.scene.round.id == 1 for pupil in back)
