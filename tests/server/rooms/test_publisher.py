import asyncio
import sqlite3
from contextlib import closing

from game_rules.lesson.class_list import ClassList, ListedPupil
from game_rules.lesson.events import ClassChosen
from server.log.store import Store
from server.network.addresses import LocalNetwork
from server.rooms import publisher
from server.rooms.registry import RoomRegistry
from server.rooms.services import RoomServices
from tests.support.rooms import LIBRARY


async def test_nothing_overtakes_a_save_that_the_disk_has_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(publisher, "_BETWEEN_SAVE_ATTEMPTS_S", 0.05)
    with closing(Store.writing(tmp_path / "log")) as store:
        services = RoomServices(LocalNetwork("127.0.0.1", 1, 2, (), None), LIBRARY)
        registry = RoomRegistry(store, LIBRARY, services)
        room = registry.room(await registry.open_room(simulated=False), "no_such_room")
        append, refused = store.append, []

        def refuse_once(batches):
            if not refused:
                refused.append(batches)
                raise sqlite3.OperationalError("disk full")
            append(batches)

        monkeypatch.setattr(store, "append", refuse_once)
        saves = []
        for name in ("first", "second"):
            room.choose_class(ClassList(id="c", name=name, pupils=[ListedPupil(id="p", name="A")]))
            saves.append(asyncio.create_task(room.save()))
            while not refused:  # noqa: ASYNC110 - the writer's thread sets it
                await asyncio.sleep(0.001)
        await asyncio.gather(*saves)
        await registry.close()
        chosen = store.some_events(room.code, [ClassChosen])
        assert [event.name for _, _, event in chosen] == ["first", "second"]
