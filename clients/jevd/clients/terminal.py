"""Text from an app or a user, made safe for a terminal."""

import codecs
import io
import json
import re
import shutil
import sys

from rich.cells import cell_len, set_cell_size

from jevd.clients.system import OUTPUT_ENCODING

# Control codes, line separators, lone surrogates, and the marks that reverse the direction of text.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# A CI runner obeys `::` at the start of a line of its log, and `##[` or `##vso[` anywhere in it.
_RUNNER_COMMAND = re.compile(r"^[^\S\n]*:(?=:)|##(?=(?:vso)?\[)", re.MULTILINE)


def defused(text: str) -> str:
    return _RUNNER_COMMAND.sub(r"\g<0> ", text)


class Defusing(io.TextIOWrapper):
    """Takes over a standard stream, so that no command can forget to defuse what it prints. Bytes pass as they are."""

    def __init__(self, stream: io.TextIOWrapper) -> None:
        # click would write around a stream that is ASCII.
        encoding = "utf-8" if codecs.lookup(stream.encoding).name == "ascii" else OUTPUT_ENCODING or stream.encoding
        super().__init__(stream.buffer, encoding, "replace", line_buffering=True)

    def write(self, text: str, /) -> int:
        super().write(defused(text))
        return len(text)


def printable(text: object) -> str:
    """One line, with each control code spelt out, so that it cannot move the cursor or restyle the screen."""
    return _UNSAFE.sub(lambda found: " " if found[0] in "\t\n\r" else ascii(found[0])[1:-1], str(text))


def padded(text: str, cells: int) -> str:
    """A Chinese character takes two cells of a terminal."""
    return text + " " * (cells - cell_len(text))


def clipped(text: str, cells: int) -> str:
    return text if cell_len(text) <= cells else f"{set_cell_size(text, cells - 1).rstrip()}…"


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def columns() -> int | None:
    """None where the output is piped, so that a log loses nothing."""
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else None


def duration(ms: float) -> str:
    if ms < 1000:
        return f"{ms:.0f} ms"
    if ms < 120_000:
        return f"{ms / 1000:.1f} s"
    return f"{ms / 60_000:.0f} min" if ms < 7_200_000 else f"{ms / 3_600_000:.1f} h"


def dollars(cost: float, unpriced_tokens: int) -> str:
    """A model with no known price is never shown as free."""
    if unpriced_tokens:
        return f"over ${cost:.4f}" if cost else "cost unknown"
    return f"${cost:.4f}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
