"""Reads what a check of data is about: the back end, the app's own state, or a script."""

from typing import Any

from jevd.daemon.core.data_checks import url_with_values
from jevd.daemon.runs.backend import Backend, Request
from jevd.daemon.runs.connections import TargetHandle
from jevd.daemon.runs.run import Run
from jevd.daemon.targets.target import HasCookies
from jevd.protocol.checks import Check


async def cookies_for(run: Run, connection: TargetHandle, check: Check) -> str:
    if check.http is None or not isinstance(connection.target, HasCookies):
        return ""
    return await connection.target.cookies_for(url_with_values(check.http, run.inputs))


async def data_of(
    run: Run, connection: TargetHandle, backend: Backend, check: Check, cookies: str | None = None
) -> Any:
    """The whole reply, or Unreadable. By default an `http` check has the cookies that the page has now."""
    target, inputs = run.targets[connection], run.inputs
    if check.kind == "state":
        return await target.read_state(inputs.shown(check.subject))
    if check.kind == "script":
        return await target.read_script(check.subject, inputs.values)
    cookies = await cookies_for(run, connection, check) if cookies is None else cookies
    given = {name.lower(): inputs.raw(value).strip() for name, value in (check.headers or {}).items()}
    # One who gives a token means to ask as its owner, and not as whoever is signed in on the page.
    headers, page = given, connection.target
    if cookies and "authorization" not in given and isinstance(page, HasCookies):
        headers = {"cookie": cookies, "user-agent": page.user_agent} | given
    needs_json = check.path is not None or not isinstance(check.equals, str)
    return await backend.get(Request(url_with_values(check.subject, inputs), headers, needs_json))
