import httpx

from game_rules.protocol.frames import Pointer
from game_rules.protocol.messages import Resume
from tests.support.sockets import PATIENCE_S, until


async def test_a_forgotten_artists_name_and_drawing_leave_the_wall_and_phones(own_server, lessons):
    lesson = await lessons.open(own_server)
    pupils = await lesson.join("Zedekiah", "Wilhelmina")
    await lesson.start()
    artist, (other,) = await lesson.cast(pupils)
    [name], screen_pass = artist.view.me.names, lesson.screen_pass

    async def what_pages_get():
        heard = []
        pages = [
            await lesson.enter(greeting, on_data=heard.append)
            for greeting in (screen_pass, Resume(token=other.welcome.token))
        ]
        for page in pages:
            await until(page, lambda view: view.scene.pause == "teacher")
        return str([heard, *(page.view for page in pages)]), [page.view.stage for page in pages]

    await artist.send(Pointer(0.5, 0.5, True).encode())
    await lesson.control("pause")
    shown, stages = await what_pages_get()
    assert name in shown
    assert all(stage.guessing.boards for stage in stages)

    async with httpx.AsyncClient(trust_env=False, timeout=PATIENCE_S) as http:
        key = {"authorization": f"Bearer {own_server.key}"}
        done = await http.post(f"{own_server.url}/api/forget", json={"pupil": name}, headers=key)
    assert "unfinished round" in str(done.json())
    shown, stages = await what_pages_get()
    assert name not in shown
    assert stages == [None, None]
