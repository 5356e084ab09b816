"""A real `handplay serve` on loopback, for benchmarks and tests."""

import socket
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from server.data_folder import DataFolder

HANDPLAY = (sys.executable, "-m", "handplay")

_START_TIMEOUT_S = 30


class LocalServer:
    """Keeps its ports when it is started again, as a teacher's server does."""

    def __init__(self, data_dir: Path, *options: str, program: Sequence[str] = HANDPLAY) -> None:
        self.folder = DataFolder(data_dir)
        self.port, self.https_port = free_ports(2)
        self.url = f"http://localhost:{self.port}"
        self.log = data_dir.with_name(f"{data_dir.name}.log")
        self.command = [
            *program,
            *f"serve --no-browser --host 127.0.0.1 --port {self.port}".split(),
            *("--https-port", str(self.https_port), "--data-dir", str(data_dir), *options),
        ]

    @property
    def key(self) -> str:
        return self.folder.teacher_key()

    def start(self) -> None:
        """Returns once `/healthz` answers."""
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self.command, stdout=log, stderr=log, cwd=self.log.parent
            )
        give_up = time.monotonic() + _START_TIMEOUT_S
        while not self._is_healthy():
            if self.process.poll() is not None or time.monotonic() > give_up:
                self.kill()
                raise RuntimeError(f"The server did not start:\n{self.log.read_text()}")
            time.sleep(0.005)

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    def _is_healthy(self) -> bool:
        try:
            with socket.create_connection(("127.0.0.1", self.port), _START_TIMEOUT_S) as connection:
                connection.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
                return connection.recv(64).startswith(b"HTTP/1.1 200")
        except OSError:
            return False


def free_ports(count: int) -> list[int]:
    sockets = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [each.getsockname()[1] for each in sockets]
    for each in sockets:
        each.close()
    return ports
