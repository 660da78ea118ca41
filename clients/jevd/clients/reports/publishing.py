"""Writes the reports that were asked for."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from jevd.clients.errors import BadSetup
from jevd.clients.reports import github
from jevd.clients.reports.results import FILE, Results

PAGE = "index.html"


def discard_reports(junit: Path | None, folder: Path | None) -> None:
    """Before anything else can go wrong, so that no exit leaves the green report of an earlier run."""
    try:
        for path in filter(None, (junit, folder and folder / PAGE)):
            if path.is_file():
                with path.open("r+b") as file:
                    if file.read(1) == b"<":  # a flag that lost its value may have taken a suite's path
                        file.truncate(0)
    except OSError as error:
        raise _cannot_write(error) from None


def discard_results(folder: Path) -> None:
    try:
        if (folder / FILE).is_file():
            (folder / FILE).unlink()
    except OSError as error:
        raise _cannot_write(error) from None


def _cannot_write(error: OSError) -> BadSetup:
    return BadSetup(f"Cannot write a report to {error.filename}: {error.strerror}.")


@contextmanager
def open_reports(junit: Path | None, folder: Path | None) -> Iterator[BinaryIO | None]:
    """Gives the file for the results. It makes the others now, so that a bad path is known before any test runs."""
    try:
        for path in filter(None, (junit, folder and folder / PAGE)):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(b"")
        file = None if folder is None else (folder / FILE).open("w+b")
    except OSError as error:
        raise _cannot_write(error) from None
    try:
        yield file
    finally:
        if file is not None:
            file.close()


def publish(results: Results, junit: Path | None, folder: Path | None, environment: Mapping[str, str]) -> None:
    header = results.header
    if junit is not None:
        from jevd.clients.reports.junit import junit_xml

        junit.write_bytes(junit_xml(results))
    if folder is not None:
        from jevd.clients.reports.page import write_page

        write_page(results, folder / PAGE)
    title = "jevd" if header.shards == 1 else f"jevd, shard {header.shard}/{header.shards}"
    github.append_summary(results.outcomes, results.ms, title, environment)
