"""A real nginx on loopback, with the configuration that school IT is given."""

import getpass
import re
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from benchmarks.local_server import free_ports
from server.network.certificate import ensure_certificate
from tests.support.daemons import wait_for_port

SERVER_FILES = Path(__file__).parents[2] / "docs/server"


def nginx_path():
    return shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")


@contextmanager
def nginx_in_front(folder, port, server_port, location="/"):
    """Yields its plain HTTP port. Its certificate is `proxy.pem` in the folder."""
    certificate, config, (plain_port,) = folder / "proxy.pem", folder / "nginx.conf", free_ports(1)
    ensure_certificate(certificate, ["localhost", "127.0.0.1"])
    site = re.sub(
        r"/etc/letsencrypt/\S+pem", str(certificate), (SERVER_FILES / "nginx.conf").read_text()
    )
    for theirs, ours in (
        ("listen 80", f"listen 127.0.0.1:{plain_port}"),
        ("listen 443", f"listen 127.0.0.1:{port}"),
        (":8470/", f":{server_port}/"),
        ("location /", f"location {location}"),
    ):
        site = site.replace(theirs, ours)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    config.write_text(
        f"user {getpass.getuser()}; daemon off; master_process off; pid {folder}/pid; events {{}}\n"
        f"http {{ access_log off; {' '.join(f'{kind}_temp_path {folder};' for kind in kinds)}\n"
        f"{site} }}"
    )
    with subprocess.Popen([nginx_path(), "-e", "stderr", "-c", config]) as process:
        try:
            wait_for_port(process, port)
            yield plain_port
        finally:
            process.kill()
