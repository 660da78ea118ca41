"""`jevd doctor`."""

import click

from jevd.clients.cli.common import async_command, echo_json, json_option
from jevd.clients.client import connect
from jevd.clients.errors import BadSetup, ClientError
from jevd.clients.terminal import duration, printable
from jevd.protocol import VERSION, methods
from jevd.protocol.literals import EXIT_CODES, USAGE_EXIT_CODE
from jevd.protocol.results import Finding, Findings


@click.command("doctor")
@json_option
@async_command
async def command(as_json: bool) -> int:
    """Try the daemon, the browser, each target and each model service."""
    findings, failure = [], EXIT_CODES["error"]
    try:
        async with connect() as client:
            status = await client.call(methods.STATUS)
            skew = "" if status.version == VERSION else f"; this client is {VERSION}"
            findings.append(
                Finding(subject="daemon", ok=not skew, detail=f"jevd {status.version}, pid {status.pid}{skew}")
            )
            findings += (await client.call(methods.DOCTOR)).findings
            await client.require_settings()
            await client.require_model_settings()
    except BadSetup as error:
        findings.append(Finding(subject="settings", ok=False, detail=str(error)))
        failure = USAGE_EXIT_CODE
    except ClientError as error:
        findings.append(Finding(subject="daemon", ok=False, detail=str(error)))
    if as_json:
        echo_json(Findings(findings=findings))
    for each in () if as_json else findings:
        mark = click.style("✓", fg="green") if each.ok else click.style("✗", fg="red")
        click.echo(
            f"{mark} {printable(each.subject)}: {printable(each.detail)}{f' ({duration(each.ms)})' if each.ms else ''}"
        )
    return 0 if all(each.ok for each in findings) else failure
