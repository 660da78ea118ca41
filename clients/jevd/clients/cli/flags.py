"""Flags that several commands share, and what they become in a request."""

import json
import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click

from jevd.clients.errors import BadSetup

F = TypeVar("F", bound=Callable[..., Any])


def _all_of(*options: Callable[[F], F]) -> Callable[[F], F]:
    def decorate(function: F) -> F:
        for option in reversed(options):
            function = option(function)
        return function

    return decorate


def _many(*names: str, metavar: str, help: str) -> Callable[[F], F]:
    return click.option(*names, multiple=True, metavar=metavar, help=help)


language_option = click.option(
    "--language", metavar="CODE", help="The language of the goals, such as en or zh. By default, whichever reads them."
)


def run_flags(function: F) -> F:
    return _all_of(
        _many("--value", "values", metavar="K=V", help="What {K} stands for."),
        _many("--secret", "secrets", metavar="K=ENV_NAME", help="A secret {K}, read from that environment variable."),
        _many(
            "--floor", "floors", metavar="TIER=N", help="The least confidence for scroll, fill, tap, submit or finish."
        ),
        _many("--budget", "budget", metavar="WHAT=N", help="The most steps, decisions, seconds, cost or tokens."),
        click.option("--step", is_flag=True, help="Ask before each action."),
        click.option("--allow-unverified", is_flag=True, help="Exit 0 even if no check proves the goal."),
        click.option("--json", "as_json", is_flag=True, help="Print the events as JSON Lines."),
    )(function)


def browser_flags(function: F) -> F:
    state = click.Path(exists=True, dir_okay=False, path_type=Path)
    return _all_of(
        click.option("--viewport", metavar="WxH", help="The page's size, such as 390x844."),
        click.option("--locale", metavar="TAG", help="The page's language, such as de-DE."),
        click.option("--headed", is_flag=True, help="Show the browser's window."),
        click.option("--sign-in-state", type=state, help="Start signed in, from a file of `jevd target save`."),
        click.option("--ignore-certificate-errors", is_flag=True, help="Accept a self-signed certificate."),
    )(function)


device_option = click.option("--device", metavar="ID", help="Where to launch a Flutter app; see `flutter devices`.")


def flutter_flags(function: F) -> F:
    return _all_of(
        device_option,
        click.option("--flavor", metavar="NAME", help="The flavor to launch."),
        click.option("--entry", metavar="FILE", help="The Dart file with main, from the app's folder."),
        _many("--define", "defines", metavar="K=V", help="A --dart-define."),
        _many("--secret-define", "secret_defines", metavar="K=ENV_NAME", help="One that is read from that variable."),
        _many("--permission", "permissions", metavar="NAME[=ask]", help="Grant it first, or have the app ask again."),
    )(function)


def pairs_of(flag: str, given: Sequence[str]) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for each in given:
        name, equals, value = each.partition("=")
        if not equals or not name.strip():
            raise BadSetup(f"{flag} takes a name, then =, then what it stands for.")
        if pairs.setdefault(name.strip(), value) != value:
            raise BadSetup(f"{flag} {name} is given twice. Keep one.")
    return pairs


def _numbers(flag: str, given: Sequence[str]) -> dict[str, Any]:
    try:
        return {name: int(text) if text.isdecimal() else float(text) for name, text in pairs_of(flag, given).items()}
    except ValueError:
        raise BadSetup(f"{flag} takes a number after the =.") from None


def read_secrets(flag: str, given: Sequence[str]) -> dict[str, str]:
    secrets = {}
    for name, variable in pairs_of(flag, given).items():
        if not os.environ.get(variable):
            # The variable is not named: it may be the secret itself, given by mistake.
            raise BadSetup(
                f"{flag} {name}=... takes the name of an environment variable, and that one is unset or empty."
            )
        secrets[name] = os.environ[variable]
    return secrets


def secret_variables(given: Sequence[str]) -> dict[str, str]:
    return pairs_of("--secret", given)


def run_fields(flags: dict[str, Any]) -> dict[str, Any]:
    """The fields that `run.submit` and `run.continue` share."""
    return {
        "values": pairs_of("--value", flags["values"]),
        "secrets": read_secrets("--secret", flags["secrets"]),
        "floors": _numbers("--floor", flags["floors"]),
        "budget": _numbers("--budget", flags["budget"]),
        "paused": flags["step"],
    }


def flutter_fields(flags: dict[str, Any]) -> dict[str, Any]:
    permissions = [each if "=" in each else f"{each}=allow" for each in flags["permissions"]]
    return {
        **{name: flags[name] for name in ("device", "flavor", "entry")},
        "defines": pairs_of("--define", flags["defines"]),
        "secret_defines": read_secrets("--secret-define", flags["secret_defines"]),
        "permissions": pairs_of("--permission", permissions),
    }


def browser_fields(flags: dict[str, Any]) -> dict[str, Any]:
    fields = {name: flags[name] for name in ("locale", "headed", "ignore_certificate_errors")}
    if flags["viewport"] is not None:
        if not (size := re.fullmatch(r"\s*(\d+)\s*[x×,]\s*(\d+)\s*", flags["viewport"], re.IGNORECASE)):
            raise BadSetup("--viewport takes a width and a height, such as 390x844.")
        fields["viewport"] = {"width": int(size[1]), "height": int(size[2])}
    if (path := flags["sign_in_state"]) is not None:
        try:
            fields["sign_in_state"] = json.loads(path.read_bytes())
        except ValueError:
            raise BadSetup(f"{path} is not JSON. Make it with `jevd target save`.") from None
    return fields
