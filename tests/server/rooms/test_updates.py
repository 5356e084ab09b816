import asyncio
import json

from websockets.asyncio.client import connect

from game_rules.games.air_art.actions import TakeDown
from game_rules.protocol.commands import Use
from game_rules.protocol.messages import Teach
from game_rules.protocol.patches import patched
from server.rooms.updates import ShownView, Updates
from tests.support.sockets import PATIENCE_S, until


async def test_only_word_of_classmates_waits_and_it_is_not_forgotten(lesson):
    (pupil,) = await lesson.join("Ada")

    def player_view(people, *, locked=False):
        scene = pupil.view.scene
        teams = [scene.teams[0].model_copy(update={"people": people})]
        scene = scene.model_copy(update={"teams": teams, "locked": locked})
        return pupil.view.model_copy(update={"scene": scene})

    due = asyncio.Event()
    updates, shown = Updates(due.set), ShownView()

    def is_sent(view):
        packet = updates.next_for(shown, view)
        updates.finish(clients=1)
        return packet is not None

    assert [is_sent(player_view(people)) for people in (1, 1, 2, 3)] == [True, False, True, False]
    assert is_sent(player_view(4, locked=True))
    shown.is_awaited = True
    assert is_sent(player_view(5, locked=True))
    assert not is_sent(player_view(6, locked=True))
    await asyncio.wait_for(due.wait(), PATIENCE_S)
    assert is_sent(player_view(6, locked=True))


async def test_patches_give_the_same_view_as_updates_and_a_guess_can_be_taken_down(lesson):
    async with connect(
        f"ws://localhost:{lesson.server.port}/socket/{lesson.code}", proxy=None
    ) as socket:
        await socket.send(Teach(key=lesson.server.key, patches=True).model_dump_json())
        pupils = await lesson.join("Ada", "Ben", "Cy")
        await lesson.start(
            turn_seconds=300, share_any_guess=True, guesses_on_screen=True, hints=False
        )
        _, (guesser, _) = await lesson.cast(pupils)
        heard = []
        watcher = await lesson.enter(lesson.screen_pass, on_data=heard.append)
        await lesson.guess(guesser, "zzz")
        await watcher.until(lambda: any("guess_heard" in str(each) for each in heard))
        heard.clear()
        await lesson.teacher.send(Use(tool=TakeDown(guess=1)))
        async with asyncio.timeout(PATIENCE_S):  # The view is as before the guess, but is sent.
            await watcher.until(lambda: any('"update"' in str(each) for each in heard))
        await lesson.control("skip")
        await lesson.control("pause")
        await until(lesson.teacher, lambda view: view.scene.pause)

        view, kinds = None, []
        async with asyncio.timeout(PATIENCE_S):
            while view != lesson.teacher.view.model_dump(mode="json"):
                if isinstance(data := await socket.recv(), str):
                    message = json.loads(data)
                    kinds.append(message["type"])
                    if message["type"] in ("update", "patch"):
                        view = message.get("view") or patched(view, message["changes"])
        assert kinds.count("update") == 1
