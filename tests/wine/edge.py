"""A stand-in for msedge.exe, which runs under Wine. Run as a module, it installs itself where Edge does.

It takes its pipes as Chromium does on Windows, and relays them to a real Chromium for Linux that `chromiums` starts.
"""

import json
import msvcrt
import os
import socket
import subprocess
import sys
import threading
from _winapi import GetFileType
from pathlib import Path

_FILE_TYPE_PIPE = 3
_FOLDER = Path(os.environ["PROGRAMFILES(X86)"], "Microsoft", "Edge", "Application")


def main():
    [pipes] = [each for each in sys.argv if each.startswith("--remote-debugging-io-pipes=")]
    handles = [int(each) for each in pipes.partition("=")[2].split(",")]
    assert "--remote-debugging-pipe" in sys.argv and [GetFileType(each) for each in handles] == [_FILE_TYPE_PIPE] * 2
    calls, answers = msvcrt.open_osfhandle(handles[0], os.O_RDONLY), msvcrt.open_osfhandle(handles[1], 0)
    # For a renderer that hangs: only the job object ends it.
    subprocess.Popen([sys.executable, "-S", "-c", "import time; time.sleep(600)", "renderer"])
    link = socket.create_connection(("127.0.0.1", int((_FOLDER / "port").read_text())))
    link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    link.sendall(json.dumps([each for each in sys.argv[1:] if each != pipes]).encode() + b"\n")

    def relay_calls():
        while data := os.read(calls, 1 << 16):
            link.sendall(data)
        os._exit(0)

    threading.Thread(target=relay_calls, daemon=True).start()
    while data := link.recv(1 << 16):
        os.write(answers, data)
    os._exit(0)


if __name__ == "__main__":
    from pip._vendor.distlib.scripts import ScriptMaker

    _FOLDER.mkdir(parents=True, exist_ok=True)
    Path(sys.prefix, "Lib", "site-packages", "stand_in_edge.py").write_bytes(Path(__file__).read_bytes())
    maker = ScriptMaker(None, str(_FOLDER))
    maker.clobber, maker.variants = True, {""}
    maker.make("msedge = stand_in_edge:main")
