"""The files in docs/server: their own commands, behind their own nginx configuration."""

import re
import shlex
import shutil
import ssl
import subprocess
import sys

import httpx
import pytest

from benchmarks.local_server import LocalServer, free_ports
from clients.connecting import enter_room
from game_rules.protocol.messages import Invitation, Teach
from server import limits
from tests.support.command_line import in_process
from tests.support.nginx import SERVER_FILES, nginx_in_front
from tests.support.teachers import key_in

PROGRAM = "/opt/handplay/.venv/bin/handplay"


def arguments_in(unit, replacements):
    command = re.search(r"^ExecStart=((?:.*\\\n)*.*)", (SERVER_FILES / unit).read_text(), re.M)[1]
    program, *arguments = shlex.split(command.replace("\\\n", " "))
    assert program == PROGRAM
    return [str(replacements.get(each, each)) for each in arguments]


@pytest.mark.long
def test_systemd_finds_nothing_wrong_with_the_units(tmp_path):
    if not shutil.which("systemd-analyze"):
        pytest.skip("systemd is not installed")
    units = [tmp_path / each.name for each in SERVER_FILES.glob("handplay*")]
    for unit in units:
        unit.write_text((SERVER_FILES / unit.name).read_text().replace(PROGRAM, sys.executable))
    checked = subprocess.run(
        ["systemd-analyze", "verify", *units], capture_output=True, check=False
    )
    assert (len(units), checked.returncode, checked.stderr) == (3, 0, b"")


@pytest.mark.long
async def test_a_lesson_is_encrypted_limited_by_pupil_and_backed_up(tmp_path):
    data, (port,) = tmp_path / "data", free_ports(1)
    url = f"https://127.0.0.1:{port}"
    places = {
        "/var/lib/handplay": data,
        "/var/backups/handplay": tmp_path,
        "https://games.school.example": url,
    }
    server = LocalServer(data)
    ports = {"8470": server.port, "8471": server.https_port}
    server.command = [
        sys.executable,
        "-m",
        "handplay",
        *arguments_in("handplay.service", places | ports),
    ]
    with server, nginx_in_front(tmp_path, port, server.port) as plain_port:
        trusted = ssl.create_default_context(cafile=tmp_path / "proxy.pem")
        trusted.verify_flags &= ~ssl.VERIFY_X509_STRICT

        def device(address):
            transport = httpx.AsyncHTTPTransport(verify=trusted, local_address=address)
            return httpx.AsyncClient(base_url=url, transport=transport, trust_env=False)

        link = in_process("teachers", "add", "Ms Lee", "--data-dir", data).stdout
        assert link.startswith(f"{url}/teacher#key=")
        async with device("127.0.0.2") as guesser, device("127.0.0.3") as teacher:
            moved = await teacher.get(f"http://127.0.0.1:{plain_port}/?room=BCDFG")
            assert moved.headers["location"] == "https://games.school.example/?room=BCDFG"

            teacher.headers["authorization"] = f"Bearer {key_in(link)}"
            code = (await teacher.post("/api/rooms")).json()["code"]
            async with enter_room(url, code, Teach(key=key_in(link)), ssl=trusted) as socket:
                assert socket.heard[Invitation].message.url == f"{url}/?room={code}"

            (address,) = (await teacher.get("/api/network")).json()["addresses"]
            assert (address["host"], address["reached"]) == ("127.0.0.1", True)

            for number in range(2 * limits.WRONG_CODES_FROM_ADDRESS.burst):
                disguise = {"x-forwarded-for": f"192.0.2.{number}"}
                if (await guesser.get("/names/AAAAA", headers=disguise)).status_code != 404:
                    break
            else:
                pytest.fail("The guesser was never told to stop.")
            own_limit = [(await teacher.get("/names/AAAAA")).json()["code"] for _ in range(3)]
            assert own_limit == ["no_such_room"] * 3

        assert in_process(*arguments_in("handplay-backup.service", places)).exit_code == 0
    assert len([*tmp_path.glob("handplay-backup-*.zip")]) == 1
