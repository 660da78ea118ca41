"""`jevd demo`."""

import os
import sys
from contextlib import chdir
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import TYPE_CHECKING, Literal

import click

from jevd.clients.cli.common import async_command, reporting_errors
from jevd.clients.cli.follow import follow
from jevd.clients.client import Client, connect, submission
from jevd.clients.local_daemon import ephemeral_daemon
from jevd.protocol.home import MODEL_VARIABLES
from jevd.protocol.literals import EXIT_CODES, Verdict

if TYPE_CHECKING:
    from jevd.clients.shop import Shop


@dataclass(frozen=True)
class Act:
    title: str
    verdict: Verdict
    churn: Literal["none", "light"] = "none"
    lose_writes: bool = False


_ACTS = (
    Act("A goal in plain words, proven from the shop's own data", "passed"),
    Act("The same words after a redesign: ids renamed, labels longer, lists shuffled", "passed", churn="light"),
    Act('The shop now says "Saved" and saves nothing', "failed", lose_writes=True),
)


@click.command("demo")
@click.option("--serve", "only_serve", is_flag=True, help="Only serve the shop, to try goals of your own on it.")
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="The shop's port.")
def command(only_serve: bool, port: int) -> None:
    """See jevd pass, pass again after the UI changed, catch a false "Saved", and find a weak test. No key is needed."""
    from jevd.clients.shop import EMAIL, PASSWORD, open_shop  # its templates are slow to load

    with reporting_errors(), open_shop(port=port) as shop:
        if not only_serve:
            _play(shop)
        click.echo(f"The shop is at {shop.url} (sign in as {EMAIL} with password {PASSWORD}). Ctrl-C ends it.")
        sys.stdout.flush()
        Event().wait()


@async_command
async def _play(shop: "Shop") -> int:
    from jevd.clients.shop import PASSWORD
    from jevd.clients.shop.tasks import SIGN_IN, TASKS

    task = TASKS["report_damage"]
    fields = {
        "values": task.values,
        "secrets": {"password": PASSWORD},
        "decider": "local",
        "check_seconds": 1,
        "keep": False,
    }
    keyless = {name: value for name, value in os.environ.items() if name not in MODEL_VARIABLES}
    with ephemeral_daemon(keyless) as endpoint:
        async with connect(endpoint) as client:
            for number, act in enumerate(_ACTS, 1):
                click.secho(f"\n{number}/{len(_ACTS) + 1}  {act.title}", fg="cyan", bold=True)
                shop.reset()
                shop.set_churn(act.churn, number)
                shop.lose_writes = act.lose_writes
                request = submission(
                    shop.url, [SIGN_IN, task.steps], [{"text": "Saved"}, *task.expect(shop.url)], fields
                )
                finished = await follow(client, await client.submit(request))
                if finished.verdict != act.verdict:
                    click.echo(f"This should have been {act.verdict}. `jevd doctor` may say why it was not.", err=True)
                    return EXIT_CODES[finished.verdict] or EXIT_CODES["failed"]
            last = len(_ACTS) + 1
            click.secho(
                f'\n{last}/{last}  `jevd prove`: would a test that only expects "Saved" notice?', fg="cyan", bold=True
            )
            shop.reset()
            shop.lose_writes = False
            if await _prove(client, shop) != "fault_missed":
                click.echo("This should have missed a fault. `jevd doctor` may say why it did not.", err=True)
                return EXIT_CODES["failed"]
    click.secho("\nTwo passes, one lie caught and one weak test found out, as it should be.", bold=True)
    click.echo('Now yours: jevd do http://localhost:3000 "click Sign in" --expect-text Password')
    click.echo("Or, for a first suite and a CI file, in your app's folder: jevd init")
    return 0


async def _prove(client: Client, shop: "Shop") -> str | None:
    """Records the weak test and proves it. Returns the reason for its verdict."""
    import yaml

    from jevd.clients.reports.console import TextConsole
    from jevd.clients.reports.outcomes import Result
    from jevd.clients.shop import PASSWORD
    from jevd.clients.shop.tasks import SIGN_IN, TASKS
    from jevd.clients.suites.preparing import Options
    from jevd.clients.suites.proving import Proofs
    from jevd.clients.suites.running import Batch
    from jevd.clients.suites.suite import suite_from

    task, environment, console = TASKS["report_damage"], {"PASSWORD": PASSWORD}, TextConsole(1)
    goals = [{"do": SIGN_IN}, {"do": task.steps, "expect": [{"text": "Saved"}]}]
    suite = {"target": shop.url, "decider": "local", "secrets": {"password": {"env": "PASSWORD"}}}
    suite_text = yaml.safe_dump(suite | {"tests": [{"name": "it says Saved", "values": task.values, "goals": goals}]})
    results: list[Result] = []
    with TemporaryDirectory() as folder, chdir(folder):
        tests = suite_from(suite_text, Path.cwd() / "shop.jevd.yaml").tests
        await Batch(tests, Options(), environment).run(client, 1, console.event, results.append)
        proofs = Proofs(tests, Options(replay="frozen"), environment, console.fault)
        await proofs.run(client, 1, console.event, results.append)
    console.result(results[-1])
    return results[-1].outcome.reason
