"""`jevd status`."""

import os

import click

from jevd.clients.cli.common import async_command, echo_json, json_option
from jevd.clients.cli.pool import pool_option
from jevd.clients.cli.target import echo_targets
from jevd.clients.client import connect
from jevd.clients.terminal import counted, duration, printable
from jevd.protocol import methods
from jevd.protocol.results import DeciderInfo, Latency


@click.command("status")
@pool_option("Show the workers and the queue of the pool at this NATS server.")
@json_option
@async_command
async def command(pool: str | None, as_json: bool) -> None:
    """Show the daemon's uptime, queue, memory and latency. It starts none."""
    if pool is not None:
        from jevd.clients.pool.status import echo_status

        await echo_status(pool, os.environ, as_json)
        return
    async with connect(start=False) as client:
        status = await client.call(methods.STATUS)
    if as_json:
        echo_json(status)
        return
    queue, resources = status.queue, status.resources
    own, in_browser = resources.memory / 2**20, resources.browser_memory / 2**20
    lines = {
        "daemon": f"jevd {status.version}, protocol {status.protocol}, pid {status.pid}",
        "uptime": duration(status.uptime * 1000),
        "journal": status.journal_problem or f"{status.journal}, at event {status.seq:,}",
        "deciders": ", ".join(map(_decider, status.deciders)),
        "queue": f"{queue.running} running, {queue.paused} paused, {queue.queued} queued",
        "clients": str(resources.connections),
        "memory": f"{own:.0f} MB, and up to {in_browser:.0f} MB in the browser",
        "models": _latency(status.model_latency, "answer"),
        "steps": _latency(status.step_latency, "step"),
    }
    for name, text in lines.items():
        click.echo(f"{click.style(f'{name:<9}', bold=True)}{printable(text)}")
    if status.targets:
        click.echo()
        echo_targets(status.targets)


def _decider(info: DeciderInfo) -> str:
    remarks = ", ".join(filter(None, (info.model, "the default" if info.default else None)))
    return f"{info.name} ({remarks})" if remarks else info.name


def _latency(latency: Latency, noun: str) -> str:
    if not latency.samples:
        return f"no {noun} yet"
    return f"median {duration(latency.median)}, p95 {duration(latency.p95)}, over {counted(latency.samples, noun)}"
