"""Goals in other languages: `language` reaches the request from wherever it is given, and their text is shown."""

import pytest

from jevd.clients.attach.draft import draft_of
from jevd.clients.attach.saving import save
from jevd.clients.client import submission
from jevd.clients.suites import load_suite
from jevd.clients.suites.preparing import Options, Prepared
from tests.fixtures.later_daemon import open_later_daemon
from tests.fixtures.static import serve_html
from tests.fixtures.suites import write_suite


@pytest.mark.parametrize(
    ("command", "method"), [(("do", "shop", "点击保存"), "run.submit"), (("look", "shop"), "target.look")]
)
def test_the_flag(tmp_path, command, method):
    with open_later_daemon(tmp_path) as daemon:
        daemon.cli(*command)
        assert "language" not in daemon.requests[method]
        daemon.cli(*command, "--language", "zh")
        assert daemon.requests[method]["language"] == "zh"


def test_a_test_overrides_its_suite(tmp_path):
    tests = [{"name": "a", "goals": [{"do": "点击保存"}]}, {"name": "b", "language": "en", "goals": [{"do": "save"}]}]
    suite = load_suite(write_suite(tmp_path / "a.jevd.yaml", target="shop", language="zh", tests=tests))
    assert [Prepared(test, Options(), {}).request(None, {}).language for test in suite.tests] == ["zh", "en"]


async def test_a_run_that_is_saved_as_a_test_keeps_it(daemon, tmp_path):
    with serve_html({"": "<p>Hello</p>"}) as url:
        async with daemon.connect() as client:
            run = await client.submit(submission(url, [], [{"text": "Hello"}], {"language": "en"}))
            await client.wait(run)
            save(await draft_of(client, run), str(tmp_path / "a.jevd.yaml"), "greets", url)
    assert load_suite(tmp_path / "a.jevd.yaml").tests[0].settings.language == "en"


def test_a_long_goal_with_no_spaces_still_shows_in_the_list_of_runs(daemon):
    with serve_html({"": "<p>Hello</p>"}) as url, daemon.sync() as jevd:
        jevd.run(url, expect=[{"text": "Hello"}], name="打开订单页面" * 20)
    assert "打开订单页面" * 4 in daemon.cli("runs", "-n", "1").stdout
