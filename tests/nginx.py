"""A real nginx on a loopback port."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager, suppress

from tests.needs import missing
from tests.servers import ROOT, free_port, until

SITE = (ROOT / "examples/nginx.conf").read_text("utf-8")
AROUND_THE_SITE = """
daemon off;
master_process off;
pid nginx.pid;
events {}
http {
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    scgi_temp_path scgi;
    uwsgi_temp_path uwsgi;
    # macOS has only one loopback address, so a test names the address that nginx should see.
    set_real_ip_from 127.0.0.1;
    real_ip_header Test-Address;
    include site.conf;
}
"""


@contextmanager
def nginx(site, folder, service_port):
    """Run this site with other ports and another folder for its logs, and yield its port."""
    program = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin") or missing("nginx")
    port = free_port()
    for usual, ours in {
        "listen 80;": f"listen 127.0.0.1:{port};",
        "127.0.0.1:8000": f"127.0.0.1:{service_port}",
        "/var/log/nginx": str(folder),
    }.items():
        site = site.replace(usual, ours)
    (folder / "site.conf").write_text(site)
    (folder / "nginx.conf").write_text(AROUND_THE_SITE)

    def listens():
        assert process.poll() is None, (folder / "error.log").read_text()
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True

    command = [program, "-p", folder, "-c", "nginx.conf", "-e", "error.log"]
    with subprocess.Popen(command) as process:
        try:
            until(listens)
            yield port
        finally:
            process.terminate()
