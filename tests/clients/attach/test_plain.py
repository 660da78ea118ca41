import asyncio
import re
import subprocess
import sys
from contextlib import asynccontextmanager

from jevd.clients.client import submission
from jevd.protocol import methods
from jevd.protocol.requests import OfRun
from tests.fixtures.daemon import JEVD


@asynccontextmanager
async def piped(daemon, *arguments):
    process = await asyncio.create_subprocess_exec(
        *JEVD, "attach", *arguments, env=daemon.environment, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE
    )
    try:
        yield process
    finally:
        if process.returncode is None:
            process.terminate()
        await process.wait()


async def read_until(process, text):
    return (await asyncio.wait_for(process.stdout.readuntil(text.encode()), 60)).decode()


async def test_piped_output_has_history_then_live_lines(daemon, client, site):
    earlier = await client.run(f"{site}form", "click More")
    fields = {"paused": True, "check_seconds": 0, "allow_errors": ["*"]}
    run = await client.submit(submission(f"{site}hostile", ["click the button"], [{"text": "Never"}], fields))
    async with piped(daemon, run) as one, piped(daemon) as every:
        of_one, of_every = await read_until(one, "paused before"), await read_until(every, f"{run}     paused before")
        await client.call(methods.RESUME, OfRun(run=run))
        of_one += (await one.stdout.read()).decode()
        of_every += await read_until(every, f"{run} FAILED")
        assert (await one.wait(), every.returncode) == (1, None)

    assert "goal 1: click the button" in of_one and "[bold red]x[/]" in of_one and "FAILED (check_failed)" in of_one
    assert f"{earlier.run} UNVERIFIED earlier: click More" in of_every and f"{earlier.run} goal" not in of_every
    assert of_every.count(f"{run} goal 1: click the button") == 1
    assert "\x1b" not in of_one + of_every


def test_do_step_asks_again_after_a_wrong_answer_and_takes_a_choice(daemon, site):
    answers = "tap_moon\nA\n tap_more\r\n1\nr\n"
    done = daemon.cli("do", f"{site}form", "click Inner", "--expect-text", "Deep inside", "--step", input=answers)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "'tap_moon' is not on offer" in done.stderr and "     6) 0.00" in done.stderr
    assert re.findall(r"(tap_\w+) .*\[user\]", done.stdout) == ["tap_more", "tap_inner"]


def test_do_step_does_nothing_without_an_answer(daemon, site):
    done = daemon.cli("do", f"{site}form", "click More", "--step")
    assert done.returncode == 130 and "CANCELLED 0 actions" in done.stdout


def test_an_unknown_run_and_a_wrong_token(daemon):
    unknown = daemon.cli("attach", "r_0")
    assert (unknown.returncode, unknown.stdout) == (2, "") and "There is no run 'r_0'" in unknown.stderr
    refused = daemon.cli("attach", environment={"JEVD_URL": daemon.url, "JEVD_TOKEN": "wrong"})
    assert refused.returncode == 3 and "refused the token" in refused.stderr


def test_the_command_and_the_state_load_without_textual():
    modules = "jevd.clients.cli.attach, jevd.clients.attach.watcher, jevd.clients.attach.saving"
    subprocess.run([sys.executable, "-c", f"import sys, {modules}; assert 'textual' not in sys.modules"], check=True)
