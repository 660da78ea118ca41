"""`--pool`. Nothing of NATS is imported until it is given."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

import click

from jevd.clients.cli.common import fail
from jevd.pool import BadPool, require_extra

F = TypeVar("F", bound=Callable[..., Any])


def _installed(_context: click.Context, _option: click.Parameter, url: str | None) -> str | None:
    try:
        if url is not None:
            require_extra()
    except BadPool as error:
        fail(error)
    return url


def _labels(_context: click.Context, _option: click.Parameter, labels: tuple[str, ...]) -> tuple[str, ...]:
    if not all(re.fullmatch(r"\w[\w.=-]{0,63}", each) for each in labels):
        raise click.BadParameter("a label has up to 64 letters, digits, dots, dashes or =. Repeat the flag for another")
    return labels


def pool_option(help_: str) -> Callable[[F], F]:
    return click.option("--pool", metavar="URL", callback=_installed, help=help_)


def label_option(flag: str, help_: str) -> Callable[[F], F]:
    return click.option(flag, "labels", multiple=True, metavar="LABEL", callback=_labels, help=help_)
