"""Writes the reports that were asked for."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from jevd.clients.errors import BadSetup
from jevd.clients.reports import github
from jevd.clients.reports.results import FILE, Results

PAGE = "index.html"


@contextmanager
def open_reports(junit: Path | None, folder: Path | None) -> Iterator[BinaryIO | None]:
    """Gives the file for the results. Old reports are emptied now, so that a run that dies leaves no green one."""
    try:
        for path in filter(None, (junit, folder and folder / PAGE)):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(b"")
        file = None if folder is None else (folder / FILE).open("w+b")
    except OSError as error:
        raise BadSetup(f"Cannot write a report to {error.filename}: {error.strerror}.") from None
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
