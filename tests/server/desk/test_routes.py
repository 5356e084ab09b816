import asyncio
import io
import resource
import sys
from zipfile import ZipFile

import httpx
import pytest

from game_rules.protocol.commands import Adjust, Rename
from game_rules.protocol.messages import Resume
from server.log.verify import verify_store
from tests.support.command_line import handplay
from tests.support.sockets import next_refusal, read_csv, until
from tests.support.whole_lesson import every_byte


async def ask(server, path, token=None, method="GET", **options):
    headers = {"authorization": f"Bearer {token or server.key}"}
    async with httpx.AsyncClient(trust_env=False, timeout=60) as http:
        return await http.request(method, f"{server.url}/{path}", headers=headers, **options)


async def test_a_pupil_gets_their_own_finished_rounds_and_nothing_of_the_desk(server, lesson):
    pupils = await lesson.join("Ana", "Ben")
    await lesson.start()
    _, (guesser,) = await lesson.cast(pupils)
    token, mine, prompt = guesser.welcome.token, f"mine/{lesson.code}", lesson.prompt
    await lesson.guess(guesser, "xylograph")
    await until(guesser, lambda view: view.stage.guessing.guesses)
    assert "No round has finished" in (await ask(server, mine, token)).text

    await lesson.control("end_game")
    await until(guesser, lambda view: view.scene.phase == "podium")
    page = (await ask(server, mine, token)).text
    assert "xylograph" in page
    assert f"“{prompt}”" in page
    assert (await ask(server, mine, "guessed")).json()["code"] == "seat_gone"
    for path in ("history", f"history/{lesson.code}/1", "export/csv", "backup"):
        assert (await ask(server, f"api/{path}", token)).status_code == 401


async def test_the_desk_undoes_a_correction_in_an_open_lesson(server, lesson):
    ana, _ = await lesson.join("Ana", "Ben")
    await lesson.start()
    await lesson.teacher.send(Adjust(seat=ana.welcome.seat, points=5, note="Helpful"))
    await until(ana, lambda view: view.me.score.points == 5)
    (game,) = (await ask(server, f"api/history/{lesson.code}")).json()["games"]
    undo = {"method": "POST", "json": {"command": game["corrections"][0]["undo"]}}
    path = f"api/history/{lesson.code}/corrections"
    assert (await ask(server, path, ana.welcome.token, **undo)).status_code == 401
    for _ in range(2):
        assert (await ask(server, path, **undo)).is_success
    await until(ana, lambda view: view.me.score.points == 0)
    missing = await ask(server, "api/history/AAAAA/corrections", **undo)
    assert missing.json()["code"] == "no_such_room"


async def test_the_desk_downloads_a_backup(server):
    with ZipFile(io.BytesIO((await ask(server, "api/backup")).content)) as backup:
        assert "evidence.sqlite3" in backup.namelist()


async def test_bad_requests_get_a_reason(server):
    for path in ("export/pdf", "export/csv?since=soon", "history/BCDFG/1?seat=x"):
        assert (await ask(server, f"api/{path}")).json()["code"] == "bad_message"
    for path in ("history/AAAAA", "export/csv?room=AAAAA"):
        assert "no room AAAAA" in (await ask(server, f"api/{path}")).json()["problem"]


async def test_forgetting_reaches_into_an_open_room(own_server, lessons):
    lesson = await lessons.open(own_server)
    pupils = await lesson.join("Ana", "Ben")
    await lesson.start()
    other, (zed,) = await lesson.cast(pupils)
    await lesson.teacher.send(Rename(seat=zed.welcome.seat, names=["Zedekiah"]))
    await until(zed, lambda view: view.me.names == ["Zedekiah"])
    await lesson.guess(zed, "xylograph")
    await until(zed, lambda view: view.stage.guessing.guesses)
    refused = await ask(own_server, "api/forget", method="POST", json={"pupil": "Zedekiah"})
    assert "pause or end it" in refused.json()["problem"]

    await lesson.control("pause")
    await until(other, lambda view: view.scene.pause)
    forget = ("forget", "--data-dir", own_server.folder.path, "--yes")
    assert not (await asyncio.to_thread(handplay, *forget, "--pupil", "Zedekiah")).output
    heard = []
    await lesson.teach()
    other = await lesson.enter(Resume(token=other.welcome.token), on_data=heard.append)
    await lesson.teacher.send(Adjust(seat=other.welcome.seat, points=5, note="Still running"))
    await until(other, lambda view: view.me.score.points == 5)
    everything = every_byte(own_server.folder).decode("latin-1") + str([heard, lesson.teacher.view])
    assert "Zedekiah" not in everything
    assert "xylograph" not in everything
    assert (await ask(own_server, f"mine/{lesson.code}", zed.welcome.token)).status_code == 400
    verify_store(own_server.folder.evidence)

    files = [file for file in own_server.folder.path.rglob("*") if file.is_file()]
    assert "evidence.sqlite3-wal" in [file.name for file in files]
    assert not [file for file in (own_server.folder.path, *files) if file.stat().st_mode & 0o077]

    await ask(own_server, "api/forget", method="POST", json={"room": lesson.code})
    assert not (await ask(own_server, "api/history")).json()["lessons"]
    assert (await ask(own_server, f"names/{lesson.code}")).status_code == 404


@pytest.mark.skipif(sys.platform != "linux", reason="sets another process's limits")
async def test_a_full_disk_pauses_play_says_why_and_loses_nothing(own_server, lessons):
    """A limit on file size stands in for the disk: the system refuses to let the log grow."""
    lesson = await lessons.open(own_server)
    pupils = await lesson.join("Ana", "Ben")
    await lesson.start()
    _, (guesser,) = await lesson.cast(pupils)
    pid, unlimited = own_server.process.pid, resource.RLIM_INFINITY
    size = own_server.folder.evidence.with_suffix(".sqlite3-wal").stat().st_size
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, unlimited))
    await lesson.guess(guesser, lesson.prompt)
    assert await next_refusal(lesson.teacher) == "cannot_save"
    assert "free some disk space" in own_server.log.read_text()

    resource.prlimit(pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
    await until(guesser, lambda view: view.me.score.points and view.scene.pause == "cannot_save")
    assert "guessed" in [row["outcome"] for row in read_csv(await lesson.log())]
