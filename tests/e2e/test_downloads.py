"""A download is kept, can be checked, and is in the report."""

import base64

import pytest

from jevd.daemon.deciders.decider import Deciders
from jevd.daemon.deciders.local.decider import LocalDecider
from jevd.protocol import methods
from jevd.protocol.events import DownloadFinished
from jevd.protocol.requests import GetDownload
from tests.daemon.targets.browser.harness import Reply, Site
from tests.fixtures.daemon import open_inner_daemon
from tests.fixtures.suites import write_suite

CSV = "\ufeffname,total\r\n台灯,1250.00\r\n"
PASSED, FAILED, UNSURE = ("passed", None), ("failed", "check_failed"), ("stopped", "unsupported")


@pytest.fixture(scope="module")
async def inner():
    settings = "check_seconds = 0.1\n[browser]\ndownload_bytes = 5000"
    async with open_inner_daemon(Deciders(LocalDecider()), settings) as daemon:
        yield daemon


@pytest.fixture
def site():
    with Site() as serving:
        serving.pages["/"] = "<label>Code <input></label><a href=/file>Export</a>"
        serving.pages["/file"] = attachment(CSV)
        yield serving


def attachment(body, name="orders-7.csv", **headers):
    return Reply(body, headers={"Content-Disposition": f'attachment; filename="{name}"', **headers})


@pytest.mark.parametrize(
    ("reply", "check", "expected"),
    [
        (attachment(CSV), {"download": "orders-*.csv", "contains": "台灯,1250.00"}, PASSED),
        (attachment(CSV), {"download": "*", "contains": "250.00"}, FAILED),
        (attachment("count,price\n12,80\n"), {"download": "*", "contains": "80"}, PASSED),
        (attachment("name;price\nlamp;12,80\n"), {"download": "*", "contains": "80"}, FAILED),
        (attachment(CSV), {"download": "orders.csv"}, FAILED),
        (attachment(CSV, **{"Content-Length": "900"}), {"download": "*"}, FAILED),
        (Reply(status=204), {"download": "*", "contains": "bob", "negated": True}, FAILED),
        (attachment("x" * 6000), {"download": "*", "contains": "x"}, UNSURE),
        (attachment("PK\0\0"), {"download": "*", "contains": "bob", "negated": True}, UNSURE),
    ],
    ids=[
        "right",
        "part of a number",
        "a cell",
        "a decimal comma",
        "another name",
        "cut off",
        "none",
        "too large",
        "binary",
    ],
)
async def test_a_download_is_checked_by_its_name_and_contents(inner, site, reply, check, expected):
    site.pages["/file"] = reply
    run = await inner.client.run(site.url, "click Export", expect=[check])
    assert (run.verdict, run.reason) == expected, run.advice


async def test_it_is_kept_unless_it_holds_a_secret(inner, site):
    goal = 'type {code} into Code, click Export, then the downloaded file "orders-7.csv" should contain "台灯"'
    for code, data in (("maple-kite-42", CSV.encode()), ("1250.00", None)):
        run = await inner.client.run(site.url, goal, secrets={"code": code})
        (told,) = [each for each in await inner.events(run.run) if isinstance(each, DownloadFinished)]
        kept = told.download and await inner.client.call(methods.DOWNLOAD, GetDownload(download=told.download))
        assert (run.verdict, told.name, kept and kept.data) == ("passed", "orders-7.csv", data)
    assert [list(each.iterdir()) for each in inner.home.glob("browser/*/downloads")] == [[]]


def test_it_is_in_the_report_and_its_name_stays_in_its_folder(daemon, site, tmp_path):
    site.pages["/file"] = attachment(CSV, "../../.profile")
    folder = tmp_path / "deep" / "saved"
    for _ in range(2):
        done = daemon.cli("do", site.url, "click Export", "--expect", '{"download": "*"}', "--downloads", str(folder))
        assert done.returncode == 0, done.stdout
    saved = [each for each in tmp_path.rglob("*") if each.is_file()]
    assert [(each.parent, each.read_bytes()) for each in saved] == [(folder, CSV.encode())] * 2

    test = {"name": "export", "goals": [{"do": "click Export and verify that a file is downloaded"}]}
    suite = write_suite(tmp_path / "a.jevd.yaml", target=site.url, tests=[test])
    assert daemon.cli("run", str(suite), "--report", str(tmp_path / "report")).returncode == 0
    assert base64.b64encode(CSV.encode()) in (tmp_path / "report" / "index.html").read_bytes()
