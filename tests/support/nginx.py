"""A real nginx on loopback, with the settings that the docs give."""

import getpass
import re
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from server.network.certificate import ensure_certificate
from tests.support.daemons import wait_for_port

MANUAL = Path(__file__).parents[2] / "docs/school-it.md"


def nginx_path():
    return shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")


@contextmanager
def nginx_in_front(folder, port, server_port):
    certificate, config = folder / "proxy.pem", folder / "nginx.conf"
    ensure_certificate(certificate, ["localhost"])
    location = re.search(r"```nginx\n(.*?)```", MANUAL.read_text(), re.S)[1]
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    config.write_text(
        f"user {getpass.getuser()}; daemon off; master_process off; pid {folder}/pid; events {{}}\n"
        f"http {{ access_log off; {' '.join(f'{kind}_temp_path {folder};' for kind in kinds)}\n"
        f"server {{ listen 127.0.0.1:{port} ssl;\n"
        f"ssl_certificate {certificate}; ssl_certificate_key {certificate};\n"
        f"{location.replace('8470', str(server_port))} }} }}"
    )
    with subprocess.Popen([nginx_path(), "-e", "stderr", "-c", config]) as process:
        try:
            wait_for_port(process, port)
            yield
        finally:
            process.kill()
