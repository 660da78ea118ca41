"""The app of `app/` as a test sees it, and a case to play on it."""

import os
import subprocess
import time
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from jevd.daemon.targets.flutter.address import endpoint_of
from tests.fixtures.flutter_app.service import open_service

FOLDER = Path(__file__).parent / "app"
_BUILD_SECONDS = 900


class RealApp:
    """`address` is a VM service's, or a file that holds one."""

    def __init__(self, address):
        self.address = address
        self.target = f"flutter:{address}"

    def call(self, method, /, **params):
        """Any call on the app's isolate. It dials each time, so it outlasts a restart."""
        text = self.address if "://" in self.address else Path(self.address).read_text()
        with open_service(endpoint_of(text.strip()).url) as service:
            deadline = time.monotonic() + 60
            while time.monotonic() < deadline:
                for each in service.call("getVM")["isolates"]:
                    described = service.reply("getIsolate", isolateId=each["id"]).get("result", {})
                    if "ext.screens.open" in described.get("extensionRPCs", ()):
                        return service.call(method, isolateId=each["id"], **params)
                time.sleep(0.05)
        raise AssertionError("that address is not the app of tests/real_flutter/app")

    def open(self, screen):
        """Builds the screen afresh, with an empty log."""
        self.call("ext.screens.open", name=screen)

    def log(self):
        return self.call("ext.screens.log")["log"]


@dataclass(frozen=True)
class Case:
    """`log` is all that the app must have noted. `ends` is a verdict or a reason; without checks, `unverified`."""

    screen: str
    goal: str
    log: list
    expect: list = field(default_factory=list)
    ends: str = ""
    options: dict = field(default_factory=dict)  # further fields of `run.submit`

    def __str__(self):
        return f"{self.screen}: {self.goal}"

    def play(self, jevd, app):
        app.open(self.screen)
        run = jevd.run(app.target, self.goal, expect=self.expect, **{"check_seconds": 1, **self.options})
        assert app.log() == self.log, (str(self), app.log(), run.verdict, run.reason, run.advice)
        assert (self.ends or ("passed" if self.expect else "unverified")) in (run.verdict, run.reason), run.advice
        return run


@contextmanager
def flutter_run(device, entry_point, address_file):
    """The folder holds no platform's files, so the SDK makes them first."""
    subprocess.run(["flutter", "create", "--no-overwrite", "--empty", "."], cwd=FOLDER, check=True)
    command = ["flutter", "run", "-d", device, "-t", f"lib/{entry_point}", f"--vmservice-out-file={address_file}"]
    with subprocess.Popen(command, cwd=FOLDER, stdin=subprocess.PIPE) as process:
        try:
            deadline = time.monotonic() + _BUILD_SECONDS
            while not (address_file.exists() and address_file.read_text()):
                assert process.poll() is None and time.monotonic() < deadline, "`flutter run` did not start the app"
                time.sleep(0.2)
            yield RealApp(os.fspath(address_file))
        finally:
            process.terminate()
