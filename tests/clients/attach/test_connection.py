import asyncio
import socket

from websockets.asyncio.server import serve

from jevd.clients.client import submission
from jevd.protocol import OLDEST_PROTOCOL_HEADER, PROTOCOL
from tests.fixtures.attach_pilot import attached
from tests.fixtures.daemon import clean_environment, open_daemon


async def test_joining_late_then_a_crash_then_a_new_journal(site):
    with open_daemon() as daemon:
        async with daemon.connect() as client:
            earlier = await client.run(f"{site}form", "click More and click Inner", expect=[{"text": "Deep inside"}])
            async with attached(daemon.environment) as terminal:
                await terminal.shows(earlier.run, 'Tap the "More" button', '✓ text "Deep inside"')
                await client.submit(submission(f"{site}form", ["click Greet"], [], {"paused": True}))
                await terminal.shows("Paused before tap_greet", "1 paused")
                await terminal.press("down")
                await terminal.shows('Tap the "Inner" button')
                await terminal.press("f", "v")
                await terminal.shows("Paused before tap_greet", "title: Form")

                daemon.kill()
                await terminal.shows("not connected", "No daemon", 'Tap the "Greet" button')
                await terminal.drops("s step")
                await asyncio.to_thread(daemon.start)
                await terminal.shows("● connected", "error (interrupted)")
                assert terminal.app.query_one("#steps").text.count('Tap the "Greet" button') == 1

                await asyncio.to_thread(daemon.stop)
                for file in daemon.home.glob("journal.*"):
                    file.unlink()
                await asyncio.to_thread(daemon.start)
                await terminal.shows("new journal", "No runs yet")
                await terminal.press("n")
                await terminal.fill(goal="click More", target="nowhere")
                await terminal.complains("no target named nowhere")


async def test_an_unknown_run(daemon):
    async with attached(daemon.environment, "[/r_0]") as terminal:
        await terminal.shows("There is no run '[/r_0]'", "● connected", "following")


async def test_a_wrong_token(daemon):
    async with attached(clean_environment(JEVD_URL=daemon.url, JEVD_TOKEN="wrong")) as terminal:
        await terminal.shows("refused the token")
        await terminal.press(*"psr1cxwf", "up", "enter", "n")
        await terminal.fill(goal="click More", target="app")
        await terminal.complains("refused the token")
        assert "click More" in terminal.shown


async def test_no_daemon():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        url = f"ws://127.0.0.1:{unused.getsockname()[1]}"
        async with attached(clean_environment(JEVD_URL=url, JEVD_TOKEN="t"), size=(40, 10)) as terminal:
            await terminal.shows("No daemon answers at")
            await terminal.press("q")
            await terminal.pilot.pause()
        assert terminal.app.return_code == 0


async def test_a_newer_protocol():
    def announce(connection, request, response):
        response.headers[OLDEST_PROTOCOL_HEADER] = str(PROTOCOL + 1)

    async with serve(lambda each: each.wait_closed(), "127.0.0.1", 0, process_response=announce) as server:
        url = f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        async with attached(clean_environment(JEVD_URL=url, JEVD_TOKEN="t")) as terminal:
            await terminal.shows(f"The daemon needs protocol {PROTOCOL + 1}")
