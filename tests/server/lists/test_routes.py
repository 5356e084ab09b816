import asyncio
from urllib.parse import urlencode

import httpx
import pytest
from starlette.requests import Request

from game_rules.refusal import Refusal
from lab.spreadsheets.sheets import MOST_BYTES
from server import limits
from server.lists.class_files import PUPILS
from server.lists.import_routes import ImportRoutes
from tests.support.lists import workbook
from tests.support.sockets import next_refusal, until


@pytest.fixture
async def api(server):
    headers = {"authorization": f"Bearer {server.key}"}
    async with httpx.AsyncClient(
        base_url=f"{server.url}/api", headers=headers, trust_env=False, timeout=60
    ) as client:
        yield client


OPTIONS = {"options": '{"language": "en"}'}


async def imported(api, content, **body):
    table = (await api.post("/imports/classes/open", params=OPTIONS, content=content)).json()
    result = (await api.post("/imports/classes/read", json={"table": table, **body})).json()
    return [row["item"] for row in result["rows"]]


async def test_a_class_goes_from_a_workbook_to_a_room_and_back_to_a_file(api, lesson):
    book = workbook(pupils=[["Name", "Team"], ["李", 2], ["@Zoë", 1]])
    before = (await api.get("/lists/classes")).json()
    draft = {"rows": await imported(api, book)}
    assert (await api.get("/lists/classes")).json() == before

    class_id = (await api.post("/lists/classes", json=draft | {"name": "Routes"})).json()["id"]
    path = f"/lists/classes/{class_id}"
    await api.put(f"/rooms/{lesson.code}/class", json={"id": class_id})
    await lesson.join("李")
    await until(lesson.teacher, lambda view: view.seats)
    assert lesson.teacher.view.seats[0].team == 1
    assert lesson.teacher.view.class_list.absent == ["@Zoë"]

    kept = (await api.get(path)).json()
    twins = {"name": "Changed", "rows": [{"name": "Sam"}, {"name": ""}, {"name": "SAM"}]}
    assert "Row 3: Row 1 has" in (await api.put(path, json=twins)).json()["problem"]
    assert (await api.get(path)).json() == kept

    download = (await api.get(f"{path}/csv")).content
    assert await imported(api, download, replaces=class_id) == kept["rows"]
    await api.delete(path)
    assert (await api.get("/lists/classes")).json() == before


async def test_a_new_bank_plays_at_once_and_deleting_it_does_not_stop_the_game(api, lesson):
    await api.post("/lists/banks", json={"name": "Zoo", "rows": [{"prompt": "okapi"}]})
    await lesson.start(bank="Zoo", one_camera=True)
    await api.delete("/lists/banks/Zoo")
    assert "Zoo" not in [bank["id"] for bank in (await api.get("/lists/banks")).json()]

    first = lesson.teacher.view.scene.round.id
    await lesson.control("skip")
    await lesson.control("skip")
    await until(lesson.teacher, lambda view: view.scene.round.id > first)
    assert lesson.prompt == "okapi"

    await lesson.control("end_game")
    await lesson.control("start")
    assert await next_refusal(lesson.teacher) == "no_such_bank"


async def test_a_huge_upload_is_refused_by_name(api):
    answer = await api.post(
        "/imports/banks/open", params=OPTIONS | {"file": "a.mov"}, content=bytes(MOST_BYTES + 1)
    )
    assert "a.mov: it is over 4 MB" in answer.json()["problem"]


async def test_an_upload_that_goes_silent_is_given_up(monkeypatch):
    async def silence():
        await asyncio.Event().wait()

    monkeypatch.setattr(limits, "SILENCE_S", 0.01)
    scope = {"type": "http", "headers": [], "query_string": urlencode(OPTIONS).encode()}
    with pytest.raises(Refusal, match="bad_message"):
        await ImportRoutes(PUPILS).open(Request(scope, silence))


async def test_a_damaged_class_list_is_shown_and_can_be_deleted(api, server):
    (folder := server.folder.path / "classes").mkdir(exist_ok=True)
    (folder / "torn.json").write_text('{"id": "torn", "name": "7')
    (torn,) = (each for each in (await api.get("/lists/classes")).json() if each["problem"])
    assert "torn.json is damaged" in torn["problem"]
    await api.delete(f"/lists/classes/{torn['id']}")
    assert not (folder / "torn.json").exists()
