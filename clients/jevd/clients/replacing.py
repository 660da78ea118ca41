"""Replaces a local daemon that is not what the user has set, unless something would be lost with it."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from jevd.clients.daemon_setup import difference
from jevd.clients.errors import ConnectionLost, Refused, Unreachable
from jevd.clients.link import Endpoint, Link
from jevd.clients.local_daemon import SERVE, await_exit, launch, read_daemon_file, starting_alone
from jevd.clients.terminal import counted
from jevd.protocol import methods
from jevd.protocol.home import DaemonFile, home_folder
from jevd.protocol.receiving import receive
from jevd.protocol.requests import ListRuns
from jevd.protocol.results import RunInfo, Runs, Status

_HANG_UP_SECONDS = 0.2  # for the daemon to notice a client that has just left
_RECENT_RUNS = 200
_STOP = "run `jevd stop`, then this command again."


async def objection(
    environment: Mapping[str, str], *, replace: bool, own_links: int = 0, models: bool = False
) -> str | None:
    """Why the local daemon must not act for this client; None if it is as the user set it, by now, or if none runs."""
    home = home_folder(environment)

    def stale() -> tuple[DaemonFile, str] | None:
        daemon = read_daemon_file(home)
        differs = daemon and difference(daemon, environment, models=models)
        return (daemon, differs) if daemon and differs else None

    if stale() is None:
        return None
    # Clients that come together wait here, unconnected, so that they do not take each other for watchers.
    async with starting_alone(home):
        if (found := stale()) is None:
            return None
        try:
            link = await Link.open(Endpoint(found[0].url, found[0].token))
        except (Unreachable, Refused):
            return None  # whoever dials next starts one, or reports this
        try:
            status = await _status(link)
            if (found := stale()) is None:  # the call itself has made systemd start a new one
                return None
            obstacle = await _obstacle(link, status, found[0], own_links)
            if obstacle or not replace:
                return f"The running daemon {found[1]}. {obstacle or f'To replace it, {_STOP}'}"
            with suppress(ConnectionLost):
                await link.call(methods.STOP.name, {})
        finally:
            await link.close()
        await await_exit(home)
        await launch(home, environment)
    return None


async def _status(link: Link) -> Status:
    return receive(await link.call(methods.STATUS.name, {}), Status)


async def _obstacle(link: Link, status: Status, daemon: DaemonFile, own_links: int) -> str | None:
    """It asks only what every release answers, since the daemon may be of any."""
    if not _is_on_demand(daemon):
        return "`jevd serve` or systemd started it, so it is not replaced unasked. Restart it there, or " + _STOP
    if status.resources.connections > own_links + 1:
        await asyncio.sleep(_HANG_UP_SECONDS)
    recent = receive(await link.call(methods.LIST_RUNS.name, ListRuns(limit=_RECENT_RUNS)), Runs).runs
    status = await _status(link)
    losses = []
    if open_runs := status.queue.queued + status.queue.running + status.queue.paused:
        losses.append(f"has {counted(open_runs, 'run')} under way")
    if (others := status.resources.connections - own_links - 1) > 0:
        losses.append(f"has {counted(others, 'other connection')}, as from `jevd attach` or an editor")
    if names := [each.name for each in status.targets if each.name != each.address]:
        losses.append(f"holds named targets ({', '.join(names)})")
    if stopped := _continuable(recent, status.uptime):
        losses.append(f"holds stopped runs that could be continued ({', '.join(stopped[:3])})")
    return f"It is not replaced, as it {' and '.join(losses)}. To give that up, {_STOP}" if losses else None


def _is_on_demand(daemon: DaemonFile) -> bool:
    if daemon.setup is not None:
        return daemon.setup.on_demand
    import psutil  # a daemon of 0.1 does not say who started it

    try:
        return tuple(psutil.Process(daemon.pid).cmdline()[1:]) == SERVE[1:]
    except psutil.Error:
        return False


def _continuable(recent: list[RunInfo], uptime: float) -> list[str]:
    now, continued = datetime.now(UTC), {each.parent for each in recent}
    return [
        each.run
        for each in recent
        if each.result and each.result.continuable_seconds and each.run not in continued
        if now - datetime.fromisoformat(each.result.time)
        < timedelta(seconds=min(each.result.continuable_seconds, uptime))
    ]
