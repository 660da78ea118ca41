import asyncio
import subprocess
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import pytest
from websockets.asyncio.server import serve

from jevd.clients.client import absolute_target, connect, submission
from jevd.clients.errors import BadSetup, Refused, Unreachable
from jevd.clients.link import Endpoint
from jevd.clients.local_daemon import is_running, start_daemon
from jevd.protocol import methods
from tests.fixtures.daemon import clean_environment
from tests.fixtures.notes_app import open_notes

SAVE = "type Ada into Name and click Save"


@asynccontextmanager
async def cutting_proxy(daemon, cut_after):
    """Passes bytes on, but drops the connection in place of the first answer that holds each of these words."""
    pending, pumps = list(cut_after), set()

    async def pump(reader, writer):
        with suppress(OSError):
            while data := await reader.read(300):
                if pending and pending[0] in data:
                    pending.pop(0)
                    break
                writer.write(data)
        writer.close()

    async def handle(reader, writer):
        pumps.add(asyncio.current_task())
        upstream, to_upstream = await asyncio.open_connection("127.0.0.1", int(daemon.url.rpartition(":")[2]))
        await asyncio.gather(pump(reader, to_upstream), pump(upstream, writer))

    async with await asyncio.start_server(handle, "127.0.0.1", 0) as server:
        yield Endpoint(f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}", daemon.token), pending
        await asyncio.wait(pumps)


async def test_a_lost_socket_loses_no_event_and_submits_nothing_twice(daemon):
    with open_notes() as notes:
        async with cutting_proxy(daemon, [b'"run"', b"step."]) as (endpoint, uncut), connect(endpoint) as client:
            run = await client.submit(submission(notes.url, [SAVE], [notes.one_more], {}))
            through_cuts = [event async for event in client.events(run=run)]
        async with daemon.connect() as client:
            assert through_cuts == [event async for event in client.events(run=run)]
    assert (uncut, through_cuts[-1].verdict, notes.posts) == ([], "passed", ["/notes"])


def test_the_sync_facade(daemon):
    with open_notes() as notes, daemon.sync() as jevd:
        run = jevd.run(notes.url, SAVE, expect=[notes.one_more])
        assert run.verdict == "passed"
        assert list(jevd.events(run=run.run))[-1] == run.result
        assert jevd.call(methods.STATUS).step_latency.samples >= 2


@pytest.mark.parametrize(
    ("variables", "error", "said"),
    [
        ({"JEVD_TOKEN": "wrong"}, Refused, "refused the token"),
        ({}, BadSetup, "JEVD_TOKEN must be"),
        ({"JEVD_URL": "ws://127.0.0.1:9", "JEVD_TOKEN": "t"}, Unreachable, "No daemon answers"),
        ({"JEVD_URL": "localhost:9", "JEVD_TOKEN": "t"}, BadSetup, "must look like"),
    ],
)
async def test_why_it_cannot_connect(daemon, variables, error, said):
    with pytest.raises(error, match=said):
        async with connect(environment={"JEVD_URL": daemon.url, **variables}):
            pass


async def test_a_daemon_that_is_too_new_is_named():
    def greet(connection, request, response):
        response.headers["Jevd-Oldest-Protocol"] = "99"

    async with serve(lambda socket: socket.wait_closed(), "127.0.0.1", 0, process_response=greet) as server:
        with pytest.raises(Refused, match="Upgrade jevd"):
            async with connect(Endpoint(f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}", "t")):
                pass


async def test_a_daemon_that_stopped_while_the_client_redialled_is_not_brought_back(tmp_path):
    await start_daemon(clean_environment(JEVD_HOME=tmp_path), only_after_crash=True)
    assert not is_running(tmp_path)


def test_an_address_file_is_found_from_the_users_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert absolute_target("flutter:build/vm.txt") == f"flutter:{tmp_path / 'build/vm.txt'}"
    for address in ("flutter:ws://127.0.0.1:1/a=/ws", "flutter:127.0.0.1:1/a=/", "shop"):
        assert absolute_target(address) == address


def test_the_client_in_the_docs_works(daemon):
    page = (Path(__file__).parents[2] / "docs/protocol.md").read_text()
    code = page.partition("## A client in 20 lines")[2].split("```")[1].removeprefix("python\n")
    assert len(code.splitlines()) <= 20
    with open_notes() as notes:
        command = [sys.executable, "-c", code, notes.url, SAVE, "Saved"]
        done = subprocess.run(command, env=daemon.environment, capture_output=True, text=True)
    assert (done.returncode, notes.posts) == (0, ["/notes"]) and "tap_save" in done.stdout


@pytest.mark.parametrize(
    ("target", "url"), [("http://127.0.0.1:9/shop/?a", "http://127.0.0.1:9/api/cart"), ("shop", "/api/cart")]
)
def test_the_path_of_an_http_check_is_on_a_target_that_is_a_url(target, url):
    request = submission(target, ["click Buy"], [{"http": "/api/cart", "path": "size", "equals": 1}], {})
    assert request.goals[0].expect[0].http == url
