"""Emulated boards running the built .hex files, on pseudo-terminals, against a real server."""

import asyncio
import json
import ssl
import subprocess
from contextlib import contextmanager

import aiomqtt
import pytest

from benchmarks.local_server import HANDPLAY, LocalServer
from game_rules.games.rps.actions import Throw
from game_rules.games.rps.settings import DuelSettings, MachineSettings
from game_rules.protocol.commands import Act
from game_rules.protocol.messages import PairMicrobit
from tests.support.command_line import handplay
from tests.support.emulator.bench import Bench
from tests.support.emulator.recordings import real_gestures
from tests.support.mosquitto import PASSWORD, Mosquitto
from tests.support.sockets import next_refusal, read_csv, until


@pytest.fixture
def broker(tmp_path, monkeypatch):
    monkeypatch.setenv("HANDPLAY_MQTT_PASSWORD", PASSWORD)
    with Mosquitto(tmp_path) as running:
        yield running


@contextmanager
def bridging(broker, port):
    command = [*HANDPLAY, "bridge", *broker.options("room-1"), "--name", "room-1", "--serial", port]
    with subprocess.Popen(command) as process:
        try:
            yield process
        finally:
            process.kill()


def client_of(broker, user):
    tls = ssl.create_default_context(cafile=broker.certificate)
    return aiomqtt.Client(
        "localhost", broker.port, username=user, password=PASSWORD, tls_context=tls
    )


async def claim(lesson, bench, board, name):
    await lesson.boards_when(lambda found: found["boards"])
    with bench.lock:
        pattern = board.pattern()
    await lesson.teacher.send(PairMicrobit(pattern=pattern, name=name))
    await until(lesson.teacher, lambda view: view.seats and view.seats[0].connected)


async def throw_with(lesson, bench, settings, act):
    """Throws again if need be, since an emulator on a busy machine may miss a round."""
    await lesson.begin(settings)
    for _ in range(settings.rounds):
        await until(lesson.teacher, lambda view: view.scene.phase == "round")
        await asyncio.to_thread(bench.run, 0.5)
        await act()
        await until(lesson.teacher, lambda view: view.scene.phase == "results")
        if (row := read_csv(await lesson.log())[-len(lesson.teacher.view.seats)])["move"]:
            await lesson.control("end_game")
            return row
        await lesson.control("skip")
    raise AssertionError("No move arrived.")


@pytest.mark.long
@pytest.mark.alone
@pytest.mark.timeout(300)
async def test_a_trained_controller_wins_through_hub_bridge_and_mosquitto(
    real_data, tmp_path, broker, lessons
):
    bench, (taught, played) = Bench(), real_gestures(real_data)
    controller = bench.add("controller")
    await asyncio.to_thread(bench.train, controller, taught)
    controller.power_cycle()
    hub, paper = bench.add("hub"), played[1][0]
    await asyncio.to_thread(bench.run, 10, controller.is_ready)
    bench.pick_up(controller, paper)

    with (
        LocalServer(tmp_path / "data", *broker.options("server")) as server,
        bridging(broker, bench.plug(hub)) as bridge,
        bench.in_real_time(),
    ):
        lesson = await lessons.open(server)
        await claim(lesson, bench, controller, "Sam")
        (rival,) = await lesson.join("Zoë")

        broker.kill()
        await lesson.boards_when(lambda found: found["troubles"] and not found["hubs"])
        broker.start()
        found = await lesson.boards_when(lambda found: found["hubs"] and not found["troubles"])
        assert [(each["seat"], each["learning"]) for each in found["boards"]] == [(1, "trained")]
        await until(lesson.teacher, lambda view: view.seats[0].connected)

        async def paper_against_rock():
            await rival.send(
                Act(round=lesson.teacher.view.scene.round.id, action=Throw(move="rock"))
            )
            await asyncio.to_thread(bench.play, controller, paper)
            controller.start_playing(paper[:1])

        async with client_of(broker, "server") as listener:
            await listener.subscribe("handplay/up/#")
            settings = DuelSettings(move_ms=2500, rounds=3)
            row = await throw_with(lesson, bench, settings, paper_against_rock)
            heard = [await anext(listener.messages) for _ in range(len(listener.messages))]
        assert [row[name] for name in ("player", "input", "move", "outcome")] == [
            "Sam",
            "microbit",
            "paper",
            "win",
        ]
        moves = [
            json.loads(line).get("personal") for line in (await lesson.log("jsonl")).splitlines()
        ]
        assert any(each and each.get("move", {}).get("input") == "microbit" for each in moves)

        await lesson.begin(MachineSettings(move_ms=300))
        async with client_of(broker, "room-1") as repeater:
            for message in heard:
                for retain in (False, True):
                    await repeater.publish(message.topic.value, message.payload, retain=retain)
        await until(lesson.teacher, lambda view: view.scene.phase == "results")
        assert read_csv(await lesson.log())[-2]["outcome"] == "no_throw"

        bridge.kill()  # Its last will tells the server.
        await lesson.boards_when(lambda found: not found["hubs"])
        assert len(lesson.teacher.view.seats) == 2


@pytest.mark.alone
@pytest.mark.timeout(300)
async def test_a_hub_on_usb_is_hot_plugged_and_a_seat_outlasts_unplugging_and_a_restart(
    tmp_path, lessons
):
    bench, port = Bench(), tmp_path / "ttyACM0"
    hub, controller = bench.add("hub"), bench.add("controller")
    with LocalServer(tmp_path / "data", "--serial", str(port)) as server, bench.in_real_time():
        lesson = await lessons.open(server)
        await lesson.boards_when(lambda found: found["troubles"])
        port.symlink_to(bench.plug(hub))
        await lesson.teacher.send(PairMicrobit(pattern="00000", name="Sam"))
        assert await next_refusal(lesson.teacher) == "no_such_board"
        await claim(lesson, bench, controller, "Sam")

        bench.unplug(hub)
        port.unlink()
        await lesson.boards_when(lambda found: not found["hubs"])
        server.kill()
        server.start()
        lesson = await lessons.attend(server, lesson.code)
        port.symlink_to(bench.plug(hub))
        # The board gives the old server up by its own clock, which a busy machine slows.
        assert await asyncio.to_thread(
            bench.run, 30, lambda: lesson.teacher.view.seats[0].connected
        )

        async def press_both():
            await asyncio.to_thread(bench.press, controller, "AB")

        row = await throw_with(lesson, bench, MachineSettings(move_ms=300, rounds=3), press_both)
        assert (row["player"], row["move"], row["input"]) == ("Sam", "scissors", "microbit")
    assert "Traceback" not in server.log.read_text()


def test_a_wrong_password_or_address_gets_one_sentence(broker, monkeypatch):
    monkeypatch.setenv("HANDPLAY_MQTT_PASSWORD", "wrong")
    assert "refused that user" in handplay("bridge", *broker.options("room-1")).mistake
    assert "mqtt://user@host" in handplay("bridge", "--mqtt", "localhost:1883").mistake
