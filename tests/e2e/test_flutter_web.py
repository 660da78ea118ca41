"""A real Flutter web build is driven like any other page."""

from tests.fixtures.daemon import open_inner_daemon
from tests.fixtures.flet_app import open_flet_app

# Flutter asks a CDN for fonts. No name but loopback's resolves, so nothing leaves this machine.
SETTINGS = """
[browser]
arguments = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
settle_seconds = 90
answer_seconds = 90
"""


async def test_a_form_goal_passes_and_the_app_has_the_booking():
    goal = 'Type "Ada Lovelace" into Guest name, set Email to ada@example.com, tick On the terrace and click Book table'
    with open_flet_app() as app:
        async with open_inner_daemon(settings=SETTINGS) as daemon:
            run = await daemon.client.run(app.url, goal, expect=[{"text": "Booked for Ada Lovelace"}])

        assert run.verdict == "passed", run.advice
        assert app.bookings() == [{"name": "Ada Lovelace", "email": "ada@example.com", "terrace": True}]
