"""Where a test runs: its suite's addresses, with paths made whole and `--target` applied."""

from pathlib import Path
from urllib.parse import urljoin, urlsplit

from jevd.clients.client import absolute_target
from jevd.clients.suites.suite import SuiteTest


class Addresses:
    """An override moves all that is on the suite's own origin, so that no check reads the wrong back end."""

    def __init__(self, test: SuiteTest, override: str | None) -> None:
        own = test.settings.target
        self._folder = test.path.parent
        self._declared = test.suite_target or (None if own and own.startswith("/") else own)
        self._override = override and absolute_target(override)
        self._base = self._override or self._declared
        self.of_test = self.target(own) if own else self._override

    def target(self, written: str) -> str:
        if self._override and written == self._declared:
            return self._override
        return absolute_target(self._from_suite_folder(self.url(written, self._base)))

    def url(self, written: str, base: str | None) -> str:
        """`base` is what a /path is on."""
        if written.startswith("/") and base and origin_of(base):
            return urljoin(base, "/") + written[1:]
        old, new = origin_of(self._declared or ""), origin_of(self._override or "")
        if old and new and origin_of(written) == old:
            return new + written[len(old) :]
        return written

    def _from_suite_folder(self, target: str) -> str:
        if absolute_target(target) == target:
            return target
        return f"flutter:{self._folder / Path(target.partition(':')[2]).expanduser()}"


def origin_of(url: str) -> str | None:
    try:
        parts = urlsplit(url)
    except ValueError:
        return None
    return f"{parts.scheme}://{parts.netloc.lower()}" if parts.scheme in ("http", "https") and parts.netloc else None
