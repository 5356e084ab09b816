"""A log too long to check at the start is served at once, and its damage is told when found."""

import shutil
from contextlib import closing

import httpx
import pytest
from playwright.async_api import expect

from benchmarks.local_server import LocalServer
from game_rules.lesson.events import RoomClosed
from server.log.store import Batch, Store, timestamp
from tests.release.format_1_facts import FORMAT_1
from tests.release.wire import api
from tests.support.browser import inspect
from tests.support.command_line import handplay
from tests.support.rooms import Class


async def test_the_teacher_is_told_and_the_lesson_under_way_is_rescued(tmp_path, lessons, devices):
    server = LocalServer(shutil.copytree(FORMAT_1 / "data", tmp_path / "data"))
    log, past = server.folder.evidence, [*Class(30).log, RoomClosed(reason="teacher")]
    with closing(Store.writing(log)) as store:
        store.append([Batch("TODAY", timestamp(), Class().log)])
        store.append([Batch(f"{n}", timestamp(), past) for n in range(150)])
    log.write_bytes(log.read_bytes().replace(b'"points":200', b'"points":900'))

    with server:
        lesson = await lessons.attend(server, "TODAY")
        teacher = await devices.teacher(lesson)
        await expect(teacher.locator(".damage-notice")).to_contain_text("RCNCW", timeout=15_000)
        await inspect(teacher, "damage")
        await teacher.locator(".damage-notice").get_by_role("button").click()
        await expect(teacher.locator(".damage-notice")).to_have_count(0)
        for path, method in (("rooms", "POST"), ("backup", "GET"), ("export/csv", "GET")):
            with pytest.raises(httpx.HTTPStatusError) as refusal:
                api(server, path, method, json={})
            assert "RCNCW" in refusal.value.response.json()["problem"]
        await lesson.join("Yara")
        assert "stop it first" in handplay("rescue", "--data-dir", log.parent).mistake
        await teacher.close()
    assert "RCNCW" in server.log.read_text()
    with pytest.raises(RuntimeError, match="did not start"):
        server.start()

    assert not handplay("rescue", "--data-dir", log.parent).output
    with server:
        lesson = await lessons.attend(server, "TODAY")
        assert [seat.names for seat in lesson.teacher.view.seats] == [["Yara"]]
        await lessons.open(server)
