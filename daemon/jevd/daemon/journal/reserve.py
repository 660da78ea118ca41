"""Disk space that is held back, so that open runs can still store their verdicts when the disk fills."""

import errno
import os
import shutil
from contextlib import suppress
from pathlib import Path

from jevd.daemon.core.limits import MEGABYTE

_BYTES = 2 * MEGABYTE


class Reserve:
    def __init__(self, path: Path) -> None:
        self._path = path

    def take(self) -> None:
        """Raises OSError unless as much again stays free."""
        self.give_up()
        if shutil.disk_usage(self._path.parent).free < 2 * _BYTES:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        try:
            self._path.write_bytes(os.urandom(_BYTES))  # zeros would take no room on a disk that compresses
        except OSError:
            self.give_up()
            raise

    def give_up(self) -> None:
        with suppress(OSError):
            self._path.unlink()
