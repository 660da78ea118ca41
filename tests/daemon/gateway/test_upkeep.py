"""One real daemon, with a browser and a stand-in model, among targets that break."""

import re

import psutil
import pytest

from tests.bench.kills import require_no_orphan
from tests.fixtures.daemon import open_daemon
from tests.fixtures.ledger import open_ledger
from tests.fixtures.model_server import always, open_model_server
from tests.fixtures.static import serve_html
from tests.fixtures.wire import open_wire, silent_app

PAGES = {"": '<button onclick="for (;;);">Spin</button>'}
SETTINGS = (
    "[browser]\nanswer_seconds = 600\n[flutter]\ncall_seconds = 600\nready_seconds = 600\n[limits]\nkept_runs = 1"
)


@pytest.fixture(scope="module")
def daemon():
    with open_model_server(always("give_up")) as server, open_daemon(SETTINGS, server.environment()) as daemon:
        server.delay = 0.1
        yield daemon


@pytest.fixture
def ledger():
    with open_ledger() as ledger:
        yield ledger


async def test_status_shows_what_models_and_steps_take(daemon, ledger):
    async with open_wire(daemon.endpoint) as wire:
        assert (await wire.finish(**ledger.run("asked")))["reason"] == "gave_up"
        assert (await wire.finish(**ledger.run("followed"), decider="local"))["verdict"] == "passed"
        status = await wire.result("daemon.status")
    assert 100 <= status["model_latency"]["median"] <= status["model_latency"]["p95"]
    assert status["step_latency"]["samples"] >= 2
    shown = daemon.cli("status").stdout
    assert re.search(
        r"memory +[1-9]\d+ MB, and up to \d\d+ MB in the browser\nmodels +median .*\nsteps +median ", shown
    )


async def test_only_the_newest_stopped_runs_are_kept(daemon, ledger):
    async with open_wire(daemon.endpoint) as wire:
        older, newer = [(await wire.finish(**ledger.run(name)))["run"] for name in ("older", "newer")]
        assert "no longer kept" in (await wire.error("run.continue", run=older))["message"]
        run = (await wire.result("run.continue", run=newer))["run"]
        assert (await wire.result("run.wait", run=run))["parent"] == newer


async def test_a_hung_page_and_a_silent_app_hold_up_no_other_run_and_do_not_outlive_a_kill(daemon, ledger):
    with serve_html(PAGES) as url, silent_app() as on_silent_app:
        async with open_wire(daemon.endpoint) as wire:
            on_hung_page = {"target": url, "goals": [{"do": "click Spin"}], "subscribe": True}
            stuck = [await wire.result("run.submit", **each, decider="local") for each in (on_silent_app, on_hung_page)]
            await wire.event("step.decided")
            assert (await wire.finish(**ledger.run("Ada"), decider="local"))["verdict"] == "passed"
            assert (await wire.result("daemon.status"))["queue"]["running"] == 2
            children = psutil.Process(daemon.process.pid).children(recursive=True)
            daemon.kill()
    await require_no_orphan(children, daemon.home)
    daemon.start()
    async with open_wire(daemon.endpoint) as wire:
        assert [(await wire.result("run.get", run=each["run"]))["reason"] for each in stuck] == ["interrupted"] * 2
