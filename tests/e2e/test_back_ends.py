"""`http` checks that are signed in, and replies that a test gives in its server's place."""

import json

import anyio
import msgspec
import pytest

from jevd.daemon.deciders.decider import Deciders
from jevd.daemon.deciders.local.decider import LocalDecider
from jevd.protocol import methods
from jevd.protocol.errors import InvalidParams
from jevd.protocol.events import RequestStubbed
from jevd.protocol.requests import Continue
from tests.daemon.targets.browser.harness import Reply, Site
from tests.fixtures.daemon import open_inner_daemon
from tests.fixtures.suites import write_suite

SIGN_IN = "<form method=post action=/enter><input type=password aria-label=Password><button>Sign in</button></form>"
NOTES = """<h1>Notes</h1><p id=list></p><button id=b>Save</button><p id=o></p><script>
    fetch('/count').then((reply) => list.textContent = reply.ok ? 'Listed' : 'The list is away');
    b.onclick = () => fetch(API + '/add', {method: 'POST', headers: {'X-App': 'notes'}}).then(
        async (reply) => o.textContent = reply.ok ? 'Saved' : (await reply.json()).why, () => o.textContent = 'Offline')
    </script>"""
STEPS = ("type {password} into Password and click Sign in", "click Save")
SECRETS = {"password": "maple-kite-42", "token": "otter-lamp-77"}


@pytest.fixture(scope="module")
async def inner():
    async with open_inner_daemon(Deciders(LocalDecider()), "check_seconds = 0.1") as daemon:
        yield daemon


@pytest.fixture
def site():
    """It has three notes. `stranger` is what one who is not signed in gets for them."""
    with Site() as app:
        app.notes, app.stores, app.stranger = 3, True, Reply(status=302, headers={"Location": "/"})

        def add(request):
            app.notes += app.stores
            return Reply(headers={"Set-Cookie": f"flash={app.notes}"})

        def notes(request):
            is_known = "user=ada" in request.headers.get("Cookie", "")
            is_known &= "Chrome/" in request.headers.get("User-Agent", "")  # a session is bound to its browser
            is_known |= request.headers.get("Authorization") == f"Bearer {SECRETS['token']}"
            return Reply(json.dumps({"count": app.notes})) if is_known else app.stranger

        entered = Reply(status=303, headers={"Location": "/notes", "Set-Cookie": "user=ada; HttpOnly"})
        app.pages = {"/": SIGN_IN, "/enter": entered, "/notes": NOTES.replace("API", "''"), "/add": add, "/api": notes}
        yield app


def counted(site, **fields):
    return [{"http": f"{site.url}/api", "path": "count", **fields}]


@pytest.mark.parametrize("stranger", [None, Reply(status=401), Reply('{"count": 2}')], ids=["redirect", "401", "less"])
@pytest.mark.parametrize(("stores", "verdict"), [(True, "passed"), (False, "failed")])
async def test_a_count_starts_from_what_the_signed_in_user_sees(inner, site, stranger, stores, verdict):
    site.stores, site.stranger = stores, stranger or site.stranger
    goals = (*STEPS, "reload the page")  # by then the write has changed the cookies too
    run = await inner.client.run(site.url, *goals, expect=counted(site, changes_by=1), secrets=SECRETS)
    assert run.verdict == verdict, run.advice


async def test_what_a_sign_in_uncovers_proves_no_later_step(inner, site):
    site.stores = False
    run = await inner.client.run(site.url, *STEPS, expect=counted(site, equals=3), secrets=SECRETS)
    assert (run.verdict, run.reason) == ("unverified", "checks_prove_nothing")


async def test_a_header_holds_a_secret_that_stays_with_its_origin(inner, site):
    headers = {"Authorization": "Bearer {token}", "X-Api-Key": "written-out"}
    check = counted(site, changes_by=1, headers=headers)
    run = await inner.client.run(f"{site.url}/notes", "click Save", expect=check, secrets=SECRETS)
    told = msgspec.json.encode(await inner.events(run.run)).decode()
    assert run.verdict == "passed" and "otter" not in told and "written-out" not in told

    site.pages["/away"] = Reply(status=302, headers={"Location": f"{site.other_url}/open"})
    site.pages["/open"] = Reply("1")
    check = [{"http": f"{site.url}/away", "equals": 1, "headers": headers}]
    assert (await inner.client.run(site.url, {"expect": check}, secrets=SECRETS)).verdict == "passed"
    assert not {"Authorization", "X-Api-Key"} & {each.title() for each in site.last_headers}

    with pytest.raises(InvalidParams, match="line break") as refused:
        await inner.client.run(site.url, {"expect": check}, secrets={"token": "otter\r\nHost: a"})
    assert "otter" not in str(refused.value)


@pytest.mark.parametrize(
    ("path", "said"), [("/api", "redirect to the sign-in page /;"), ("/keys", "page /sign_in;"), ("/notes", "not JSON")]
)
async def test_a_reply_that_is_no_data_says_so(inner, site, path, said):
    site.pages |= {"/keys": Reply(status=302, headers={"Location": "/sign_in"}), "/sign_in": Reply("{}")}
    run = await inner.client.run(site.url, {"expect": [{"http": site.url + path, "path": "count", "equals": None}]})
    assert run.verdict == "failed" and said in run.advice


@pytest.mark.parametrize(
    ("stub", "shown", "notes"),
    [
        ({"request": "POST /add", "status": 503, "body": {"why": "Full: {name}"}}, "Full: Ada", 3),
        ({"request": "post */a*d", "fail": True}, "Offline", 3),
        ({"request": "/add", "delay": 0.2}, "Saved", 4),
        ({"request": "/add", "fail": True, "after": 1}, "Saved", 4),
        ({"request": "GET /add", "fail": True}, "Saved", 4),
    ],
)
async def test_a_stub_answers_and_breaks_nothing(inner, site, stub, shown, notes):
    fields = {"expect": [{"text": shown}], "browser": {"stubs": [stub]}, "values": {"name": "Ada"}}
    run = await inner.client.run(f"{site.url}/notes", "click Save", **fields)
    assert (run.verdict, site.notes) == ("passed", notes), run.advice


async def test_it_answers_the_first_load_and_another_origin(inner, site):
    site.pages["/notes"] = NOTES.replace("API", f"'{site.other_url}'")
    stubs = [{"request": "/count", "status": 500}, {"request": f"POST {site.other_url}/add", "status": 201}]
    checks = [{"text": "The list is away"}, {"text": "Saved"}]
    run = await inner.client.run(f"{site.url}/notes", "click Save", expect=checks, browser={"stubs": stubs})
    told = [(each.request, each.answer) for each in await inner.events(run.run) if isinstance(each, RequestStubbed)]
    assert run.verdict == "passed", run.advice
    assert told == [(f"GET {site.url}/count", "500"), (f"POST {site.other_url}/add", "201")]
    assert not [each for each in site.requests if each.endswith(("/add", "/count"))]


def test_the_report_marks_a_stubbed_test(daemon, site, tmp_path):
    test = {"name": "offline", "goals": [{"do": 'click Save and see "Offline"'}]}
    stubs = [{"request": "POST /add", "fail": True}]
    suite = write_suite(tmp_path / "a.jevd.yaml", target=f"{site.url}/notes", stubs=stubs, tests=[test])
    assert daemon.cli("run", str(suite), "--report", str(tmp_path)).returncode == 0
    assert f"<b>stubbed</b> · POST {site.url}/add: no answer" in (tmp_path / "index.html").read_text("utf-8")


async def test_a_stopped_runs_page_is_still_until_it_is_continued(inner, site):
    site.pages["/"] = """<button onclick="document.title = 'Sent'">Send</button>
        <script>setInterval(() => navigator.sendBeacon('/beat'), 20)</script>"""
    stopped = await inner.client.run(site.url, "click Nonesuch", expect=[{"title": "Sent"}])
    await anyio.sleep(0.5)
    beats = len(site.requests)
    await anyio.sleep(0.3)
    assert (stopped.verdict, len(site.requests)) == ("stopped", beats)
    continued = await inner.client.call(methods.CONTINUE, Continue(run=stopped.run, goal="click Send"))
    assert (await inner.client.wait(continued.run)).verdict == "passed"
