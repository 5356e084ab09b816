"""Bad days for the whole process."""

import asyncio
import signal
import sqlite3
from contextlib import closing

import pytest

from benchmarks.local_server import LocalServer
from game_rules.protocol.messages import Resume
from server.log.verify import verify_store
from tests.support.command_line import handplay
from tests.support.sockets import next_refusal, read_csv, until


async def win(lesson, guesser):
    await lesson.guess(guesser, lesson.prompt)
    await until(guesser, lambda view: view.stage.guessing.points)
    return guesser.view.stage.guessing.points


async def test_after_kill_9_seats_and_scores_are_back_and_all_that_was_seen_is_logged(
    own_server, lessons
):
    lesson = await lessons.open(own_server)
    pupils = await lesson.join("Ana", "Ben", "Cai")
    await lesson.start()
    _, guessers = await lesson.cast(pupils)
    for guesser in guessers:
        await win(lesson, guesser)
    await lesson.control("skip")
    for connection in (lesson.teacher, *pupils):
        await until(connection, lambda view: view.scene.round.id == 2)
    _, guessers = await lesson.cast(pupils)
    last_points_seen = await win(lesson, guessers[0])
    own_server.kill()

    certificate = own_server.folder.certificate.read_bytes()
    own_server.start()
    assert own_server.folder.certificate.read_bytes() == certificate
    lesson = await lessons.attend(own_server, lesson.code)
    for before in pupils:
        after = await lesson.enter(Resume(token=before.welcome.token))
        assert after.view.me == before.view.me
        assert after.view.me.score.points > 0
    rows = read_csv(await lesson.log())
    assert [(row["outcome"], row["note"]) for row in rows[3:]] == [("void", "restart")] * 3
    last_play = [line for line in (await lesson.log("jsonl")).splitlines() if b"verdict" in line][
        -1
    ]
    assert f'"points":{last_points_seen},'.encode() in last_play
    findings = verify_store(own_server.folder.evidence)
    assert (findings.replayed, findings.not_replayed) == (1, 1)


async def test_nobody_is_scored_on_the_gap_when_the_laptop_sleeps(own_server, lessons):
    lesson, heard = await lessons.open(own_server), []
    pupils = await lesson.join("Ana", "Ben")
    await lesson.start()
    _, (guesser,) = await lesson.cast(pupils)
    guesser = await lesson.enter(Resume(token=guesser.welcome.token), on_data=heard.append)

    own_server.process.send_signal(signal.SIGSTOP)
    await lesson.guess(guesser, lesson.prompt)
    await asyncio.sleep(2.5)
    own_server.process.send_signal(signal.SIGCONT)

    await until(guesser, lambda view: view.scene.pause == "stalled")
    assert '{"type":"resync"}' in heard
    rows = read_csv(await lesson.log())
    assert {(row["outcome"], row["points"], row["note"]) for row in rows} == {
        ("void", "0", "stalled")
    }


async def test_nothing_is_shown_until_it_is_saved(own_server, lessons):
    lesson = await lessons.open(own_server)
    pupils = await lesson.join("Ana", "Ben")
    await lesson.start()
    _, (guesser,) = await lesson.cast(pupils)
    with closing(sqlite3.connect(own_server.folder.evidence)) as blocker:
        blocker.execute("BEGIN IMMEDIATE")
        await lesson.guess(guesser, lesson.prompt)
        assert await next_refusal(guesser) == "cannot_save"
        assert guesser.view.stage.guessing.points is None
    await until(guesser, lambda view: view.me.score.points and view.scene.pause == "cannot_save")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
async def test_stopping_is_clean_even_with_pupils_connected(own_server, lessons, stop):
    await (await lessons.open(own_server)).join("Sam")
    own_server.process.send_signal(stop)
    assert await asyncio.to_thread(own_server.process.wait, 10) == 0
    assert not own_server.folder.evidence.with_suffix(".sqlite3-wal").exists()


def test_a_background_job_stops_although_it_ignores_ctrl_c(tmp_path):
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)  # As a shell starts one.
    try:
        with LocalServer(tmp_path) as server:
            server.process.terminate()
            assert server.process.wait(10) == 0
    finally:
        signal.signal(signal.SIGINT, usual)


def test_a_second_server_on_the_same_folder_or_port_is_told_why_not(server, tmp_path):
    serve = ("serve", "--no-browser", "--host", "127.0.0.1", "--data-dir")
    assert "already running" in handplay(*serve, server.folder.path).mistake
    assert "is in use" in handplay(*serve, tmp_path, "--port", server.port).mistake


def test_a_damaged_or_newer_database_is_named_and_left_alone(tmp_path):
    evidence = tmp_path / "evidence.sqlite3"
    with closing(sqlite3.connect(evidence)) as newer:
        newer.execute("PRAGMA user_version = 99")
    for content, cause in ((evidence.read_bytes(), "newer Handplay"), (b"x" * 4096, "Cannot read")):
        evidence.write_bytes(content)
        result = handplay("serve", "--no-browser", "--host", "127.0.0.1", "--data-dir", tmp_path)
        assert cause in result.mistake
        assert evidence.read_bytes() == content
