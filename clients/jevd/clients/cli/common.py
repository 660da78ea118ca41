"""What the commands share: turning errors into a message and an exit code, and printing."""

import asyncio
import functools
import re
import sys
from collections.abc import Callable, Coroutine, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NoReturn, ParamSpec

import click
import msgspec
from rich.cells import cell_len

from jevd.clients.errors import BadSetup, ClientError, unreadable
from jevd.clients.terminal import padded, printable
from jevd.protocol import errors
from jevd.protocol.literals import EXIT_CODES, USAGE_EXIT_CODE

P = ParamSpec("P")

_USAGE_ERRORS = (
    BadSetup,
    errors.InvalidParams,
    errors.LimitExceeded,
    errors.OptionGone,
    errors.UnknownRun,
    errors.UnknownTarget,
    errors.WrongState,
)

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def fail(message: object, exit_code: int = USAGE_EXIT_CODE) -> NoReturn:
    lines = str(message).split("\n") if isinstance(message, errors.TargetFailed) else [message]
    click.echo(click.style("jevd: ", fg="red") + "\n".join(map(printable, lines)), err=True)
    sys.exit(exit_code)


@contextmanager
def reporting_errors() -> Iterator[None]:
    try:
        yield
    except _USAGE_ERRORS as error:
        fail(error)
    except (ClientError, errors.RpcError) as error:
        fail(error, EXIT_CODES["error"])
    except msgspec.ValidationError as error:
        fail(unreadable(error), EXIT_CODES["error"])
    except KeyboardInterrupt:
        sys.exit(EXIT_CODES["cancelled"])


def async_command(function: Callable[P, Coroutine[Any, Any, int | None]]) -> Callable[P, None]:
    """Runs it with errors reported. What it returns is the exit code."""

    @functools.wraps(function)
    def command(*args: P.args, **kwargs: P.kwargs) -> None:
        with reporting_errors():
            sys.exit(asyncio.run(function(*args, **kwargs)) or 0)

    return command


def echo_json(value: Any) -> None:
    # JSON escapes the C0 controls only, and a terminal obeys the others too.
    text = msgspec.json.encode(value).decode()
    text = re.sub(r"##(?=(?:vso)?\[)", r"#\\u0023", text)  # defused, and still the same value
    click.echo(text.translate({code: f"\\u{code:04x}" for code in (*range(0x7F, 0xA0), 0x2028, 0x2029)}))


def echo_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    cells = [list(headings), *([printable(cell) for cell in row] for row in rows)]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    for number, row in enumerate(cells):
        line = "  ".join(padded(cell, width) for cell, width in zip(row, widths, strict=True)).rstrip()
        click.secho(line, bold=number == 0)
