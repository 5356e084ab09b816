import asyncio

import httpx
import pytest

from server.data_folder import DataFolder
from tests.support.command_line import handplay

ON_LOOPBACK = ("--no-browser", "--host", "127.0.0.1", "--port", 0, "--https-port", 0)


@pytest.mark.long
async def test_two_starts_at_once_open_one_server_which_the_owner_can_quit(tmp_path):
    def start():
        return handplay("start", "--data-dir", tmp_path, *ON_LOOPBACK).output

    folder = DataFolder(tmp_path)
    try:
        first, second = await asyncio.gather(asyncio.to_thread(start), asyncio.to_thread(start))
    finally:
        key = {"authorization": f"Bearer {folder.teacher_key()}"}
        async with httpx.AsyncClient(trust_env=False, timeout=30) as http:
            (await http.post(f"{folder.server_url()}/api/quit", headers=key)).raise_for_status()
    assert first == second
    assert folder.teacher_key() in first.decode()
    assert folder.teacher_key() not in (tmp_path / "messages.txt").read_text()
    async with asyncio.timeout(30):
        while folder.is_served:  # noqa: ASYNC110
            await asyncio.sleep(0.1)


def test_a_start_that_fails_says_why(tmp_path, server):
    taken = (*ON_LOOPBACK, "--port", server.port)
    assert "is in use" in handplay("start", "--data-dir", tmp_path, *taken).mistake
