"""Log lines on standard error: JSON, unless a person is reading."""

import logging
import os
import sys
from contextlib import suppress
from typing import Any

import structlog


class _Stderr:
    def msg(self, line: str) -> None:
        with suppress(OSError):  # a full disk or a closed terminal is no reason to fail a run
            os.write(sys.stderr.fileno(), f"{line}\n".encode(errors="replace"))

    debug = info = warning = error = critical = exception = msg


def configure_logs() -> None:
    # Tracebacks are plain: the prettier ones print local variables, and those hold secrets.
    console = structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback, repr_native_str=True)
    # Both escape what an app wrote. msgspec would raise on half an emoji.
    renderer: list[Any] = [structlog.processors.format_exc_info, structlog.processors.JSONRenderer()]
    structlog.configure(
        processors=[
            structlog.contextvars.merge_contextvars,
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper("iso"),
            *([console] if sys.stderr.isatty() else renderer),
        ],
        wrapper_class=structlog.make_filtering_bound_logger(logging.INFO),
        logger_factory=lambda *_: _Stderr(),
        cache_logger_on_first_use=True,
    )
