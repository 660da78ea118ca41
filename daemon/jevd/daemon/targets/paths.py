"""Whether a path that a client or a page names leads into a folder."""

from contextlib import suppress
from pathlib import Path


def is_inside(path: Path, folder: Path) -> bool:
    """It compares files, not spellings: on macOS and Windows one folder has many names, in other capitals for one."""
    real = path.resolve()
    for each in (real, *real.parents):
        with suppress(OSError):
            if each.samefile(folder):
                return True
    return False
