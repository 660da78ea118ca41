"""The Linux half of the stand-in for Edge: a real Chromium for each connection, with that as its pipe."""

import json
import os
import socket
import socketserver
import subprocess
import tempfile
import threading
from contextlib import contextmanager

from jevd.daemon.targets.browser.finding import find_chromium
from jevd.daemon.targets.browser.settings import BrowserSettings
from tests.wine.prefix import DRIVE


class _Chromium(socketserver.StreamRequestHandler):
    rbufsize = 0  # what follows the first line is Chromium's to read

    def handle(self):
        self.request.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        flags = [each for each in json.loads(self.rfile.readline()) if not each.startswith("--user-data-dir=")]
        flags += ["--no-sandbox"] * (os.geteuid() == 0)
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
            command = [find_chromium(BrowserSettings()), *flags, f"--user-data-dir={profile}"]
            shell = ["/bin/sh", "-c", 'exec "$@" 3<&0 4>&0 </dev/null', "sh", *command]
            quiet = subprocess.DEVNULL
            subprocess.run(shell, stdin=self.request, stdout=quiet, stderr=quiet, cwd=profile, check=False)


@contextmanager
def serving_chromiums():
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), _Chromium) as server:
        (DRIVE / "Program Files (x86)/Microsoft/Edge/Application/port").write_text(str(server.server_address[1]))
        threading.Thread(target=server.serve_forever).start()
        try:
            yield
        finally:
            server.shutdown()
