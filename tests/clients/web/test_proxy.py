from playwright.async_api import expect

from benchmarks.local_server import LocalServer, free_ports
from game_rules.protocol.messages import Invitation
from tests.support.browser import LAN_NAME, click, draw, wait_for_ink
from tests.support.nginx import nginx_in_front
from tests.support.sockets import read_csv

FIRST_PROGRESS = """new Promise((heard) => {
  const worker = new Worker("assets/download.js");
  worker.onmessage = ({ data }) => (worker.terminate(), heard(data.progress.step));
  worker.postMessage(null);
})"""


async def test_pages_socket_and_qr_link_work_under_a_sub_path_behind_nginx(
    tmp_path, lessons, devices
):
    (port,) = free_ports(1)
    url = f"https://{LAN_NAME}:{port}/games"
    with (
        LocalServer(
            tmp_path / "data", "--public-url", f"{url}/", "--trusted-proxy", "127.0.0.1"
        ) as server,
        nginx_in_front(tmp_path, port, server.port, "/games/"),
    ):
        teacher = await devices.open(server.folder.teacher_link(None, remote=True))
        await expect(teacher.get_by_text("Waiting for players")).to_be_visible()
        lesson = await lessons.attend(server, teacher.url.removeprefix(f"{url}/teacher?room="))
        assert lesson.teacher.heard[Invitation].message.url == f"{url}/?room={lesson.code}"

        pupil = await devices.pupil(lesson, "Sam", url=url)
        await click(pupil, "Practise drawing")
        await draw(pupil, (0.2, 0.2), (0.8, 0.8))
        await wait_for_ink(pupil)
        assert await pupil.evaluate(FIRST_PROGRESS) == "downloading"

        await lesson.start(computer=True)
        await lesson.control("end_game")
        async with teacher.expect_download() as downloading:
            await click(teacher, "Download the round log")
        (row,) = read_csv((await (await downloading.value).path()).read_bytes())
        assert row["player"] == "Sam"
