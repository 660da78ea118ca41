"""Which documents may load."""

from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from jevd.daemon.core.ending import RunEnded
from jevd.daemon.targets.paths import is_inside
from jevd.protocol.origins import origin_of


def is_under(url: str, folder: Path) -> bool:
    """What cannot be placed may be in it: on Windows, a host can be this machine's own share."""
    parts = urlsplit(url)
    if parts.netloc not in ("", "localhost") or parts.path.startswith("//"):
        return True
    try:
        return is_inside(Path(url2pathname(parts.path)), folder)
    except (OSError, ValueError):
        return True


@dataclass
class Fence:
    home: Path  # holds the daemon's token and journal
    files: bool = False  # only a target that is itself a file may load others
    origins: frozenset[str] | None = None  # None while no run is driving
    refused: str | None = None

    def admits(self, url: str, *, top: bool) -> bool:
        if url.startswith("file:"):
            return self.files and not is_under(url, self.home)
        origin = origin_of(url)
        return not top or origin is None or self.origins is None or origin in self.origins

    def require(self, origin: str | None) -> None:
        """For an address that jevd is about to open itself."""
        if self.origins is not None and origin not in self.origins:
            advice = f"{origin} is outside the run's origins. Add it to `origins` if the test should go there."
            raise RunEnded("stopped", "outside_origins", advice)

    def raise_if_refused(self) -> None:
        if self.refused is not None:
            origin, self.refused = origin_of(self.refused), None
            fix = "Add it to `origins` if the test should go there." if origin else "No run may."
            advice = f"The page tried to go to {origin or 'a local file'}, outside the run's origins. {fix}"
            raise RunEnded("stopped", "outside_origins", advice)
