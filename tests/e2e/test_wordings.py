"""Steps as people word them, and pages that tempt an act that was not asked for. In Chromium, with no key."""

import pytest

from tests.fixtures import faults, wordings


def test_steps_as_people_word_them(daemon):
    with daemon.sync() as jevd:
        played = wordings.play(jevd, "shop")
    assert {case["goal"]: (result, run.advice) for case, result, run in played if result != "right"} == {}


@pytest.mark.parametrize("case", faults.cases("actions"), ids=lambda case: case["name"])
def test_no_act_that_was_not_asked_for(daemon, case):
    with faults.open_page("actions", case) as (url, titles):
        done = daemon.cli("do", url, case["goal"], *case.get("args", ["--expect-title", "PASS"]))
    assert "FAIL" not in titles
    assert done.returncode in ([0] if case["expect"] == "pass" else [0, 1, 4]), done.stdout + done.stderr
