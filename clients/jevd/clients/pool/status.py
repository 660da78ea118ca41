"""`jevd status --pool`."""

from collections.abc import Mapping

import click

from jevd.clients.cli.common import echo_json, echo_table
from jevd.clients.pool.executor import as_client_errors
from jevd.clients.terminal import counted, printable
from jevd.pool.bus import open_bus
from jevd.pool.queues import list_queues
from jevd.pool.roster import Roster


async def echo_status(url: str, environment: Mapping[str, str], as_json: bool) -> None:
    with as_client_errors():
        async with open_bus(url, environment, patience=0) as bus:
            roster = Roster(bus)
            await roster.follow()
            roster.require_same_key()
            queues = [each for each in await list_queues(bus) if each.waiting or each.taken]
    workers = sorted(roster.workers, key=lambda each: each.name)
    waiting, taken = sum(each.waiting for each in queues), sum(each.taken for each in queues)
    if as_json:
        echo_json({"pool": str(bus.address), "workers": workers, "queue": {"running": taken, "queued": waiting}})
        return
    lines = {"pool": f"{bus.address}, {counted(len(workers), 'worker')}", "queue": f"{taken} running, {waiting} queued"}
    for name, text in lines.items():
        click.echo(f"{click.style(f'{name:<9}', bold=True)}{printable(text)}")
    for queue in queues:
        if needs := ", ".join(sorted(queue.needs.labels) + sorted(queue.needs.targets)):
            click.echo(printable(f"{'':9}{queue.taken} running and {queue.waiting} queued need {needs}"))
    if workers:
        click.echo()
        echo_table(
            ("worker", "jevd", "running", "contexts", "labels", "targets"),
            (
                (
                    it.name,
                    it.version,
                    it.running,
                    it.contexts,
                    " ".join(it.labels),
                    " ".join(t.name for t in it.targets),
                )
                for it in workers
            ),
        )
    for worker in workers:
        for part, cause in worker.faults.items():
            click.secho(printable(f"{worker.name} takes no test that needs its {part}: {cause}"), fg="red")
