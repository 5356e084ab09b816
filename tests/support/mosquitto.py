"""A real Mosquitto on loopback, with TLS, passwords and the access list that the docs give."""

import getpass
import re
import shutil
import subprocess
from pathlib import Path

from benchmarks.local_server import free_ports
from server.network.certificate import ensure_certificate
from tests.support.daemons import wait_for_port

MANUAL = Path(__file__).parents[2] / "docs/microbit-remote.md"
PASSWORD = "not so/secret"


def mosquitto_path():
    return shutil.which("mosquitto") or shutil.which("mosquitto", path="/usr/sbin")


class Mosquitto:
    def __init__(self, folder):
        (self.port,) = free_ports(1)
        self.certificate = folder / "broker.pem"
        self._config = folder / "mosquitto.conf"
        ensure_certificate(self.certificate, ["localhost"])
        (folder / "acl").write_text(re.search(r"```acl\n(.*?)```", MANUAL.read_text(), re.S)[1])
        (folder / "passwords").write_text(f"server:{PASSWORD}\nroom-1:{PASSWORD}\n")
        subprocess.run(["mosquitto_passwd", "-U", folder / "passwords"], check=True)
        self._config.write_text(
            f"user {getpass.getuser()}\nlistener {self.port} 127.0.0.1\n"
            f"certfile {self.certificate}\nkeyfile {self.certificate}\n"
            f"password_file {folder}/passwords\nacl_file {folder}/acl\nlog_dest none\n"
        )

    def url(self, user):
        return f"mqtts://{user}@localhost:{self.port}"

    def options(self, user):
        return "--mqtt", self.url(user), "--mqtt-ca", str(self.certificate)

    def start(self):
        self._process = subprocess.Popen([mosquitto_path(), "-c", self._config])
        wait_for_port(self._process, self.port)

    def kill(self):
        self._process.kill()
        self._process.wait()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()
