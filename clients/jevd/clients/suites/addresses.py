"""Where a test runs: its suite's addresses, with paths made whole and `--target` applied."""

from pathlib import Path
from urllib.parse import urlsplit

from jevd.clients.client import absolute_target
from jevd.clients.suites.suite import SuiteTest
from jevd.protocol.origins import on_target, origin_of


class Addresses:
    """An override moves all that is on the suite's own origin, so that no check reads the wrong back end."""

    def __init__(self, test: SuiteTest, override: str | None) -> None:
        own = test.settings.target
        self._folder = test.settings_path.parent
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
        if written.startswith("/"):
            return on_target(written, base)
        own = origin_of(self._declared or "")
        if own and self._override and origin_of(self._override) and origin_of(written) == own:
            return _moved(written, self._override)
        return written

    def _from_suite_folder(self, target: str) -> str:
        if absolute_target(target) == target:
            return target
        return f"flutter:{self._folder / Path(target.partition(':')[2]).expanduser()}"


def _moved(url: str, onto: str) -> str:
    """It keeps its own user and password, unless `onto` has some."""
    old, new = urlsplit(url), urlsplit(onto)
    user = "".join(old.netloc.rpartition("@")[:2]) if new.username is None else ""
    return f"{new.scheme}://{user}{new.netloc}{url.partition(f'//{old.netloc}')[2]}"
